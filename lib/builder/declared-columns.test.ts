import fc from 'fast-check'
import { expect, test } from 'vitest'
import { matchByName, readDeclaredColumns } from './declared-columns'

const read = (text) =>
  readDeclaredColumns(text).map(({ name, type = '-', key }) => `${name} ${type}${key ? ' key' : ''}`)

test.each([
  ['id, name', ['id -', 'name -']],
  ['\ufeffid\r\n\r\nname\r\n', ['id -', 'name -']],
  ['id\tOrder Date\tFirst Name', ['id -', 'Order Date -', 'First Name -']],
  ['id;"a;b"', ['id -', 'a;b -']],
  ['id\tINT\nsum numeric(10, 2),\nat: timestamp with time zone', ['id bigint', 'sum numeric', 'at timestamptz']],
  [
    `-- orders (all)
     CREATE TABLE IF NOT EXISTS shop."Orders" (
       ID bigserial NOT NULL, /* a, b */ "Full ""Name""" varchar(20) DEFAULT 'a,b)',
       tags text[], at timestamp(3), key text, area geometry,
       CONSTRAINT pk PRIMARY KEY (ID, key), UNIQUE (at), KEY by_at (at)
     ); CREATE INDEX ON x (y)`,
    ['id bigint key', 'Full "Name" text', 'tags jsonb', 'at timestamp', 'key text key', 'area -'],
  ],
  ['create table t (`a b` datetime primary key, [c] double precision)', ['a b timestamp key', 'c numeric']],
])('reads %j', (text, expected) => expect(read(text)).toEqual(expected))

test('any quoted names come back from a CREATE TABLE', () => {
  const names = fc.uniqueArray(fc.stringMatching(/^[a-z",;()'[\]-]{1,12}$/), { minLength: 1 })
  fc.assert(
    fc.property(names, (list) => {
      const sql = `CREATE TABLE t (${list.map((name) => `"${name.replaceAll('"', '""')}" text`)})`
      expect(readDeclaredColumns(sql).map(({ name }) => name)).toEqual(list)
    }),
    { seed: 5 },
  )
})

test('a repeated name, or too long a list, is refused', () => {
  expect(() => read('a\nb\na')).toThrow('"a" is in the list twice')
  expect(() => read('a,'.repeat(200_000))).toThrow('longer than')
})

test('a name matches one field or none', () => {
  const fields = ['/user/id', '/shop/id', '/user/email', '/created/at'].map((field) => ({
    field,
    name: field.slice(1).replace('/', '_'),
  }))
  const matches = ['CreatedAt', 'email', 'id', 'other'].map((name) => matchByName(name, fields))
  expect(matches).toEqual(['/created/at', '/user/email', undefined, undefined])
})
