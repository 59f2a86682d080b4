import { readdirSync, readFileSync } from 'node:fs'
import { Ajv } from 'ajv'
import { expect, test } from 'vitest'
import { parse } from 'yaml'
import { sourceJsonSchema } from './json-schema'
import { parseSource } from './parse'

const published = JSON.parse(readFileSync('source.schema.json', 'utf8'))
const validate = new Ajv({ strict: false, validateFormats: false }).compile(published)
const example = (name) => parse(readFileSync(`examples/${name}`, 'utf8'))

test('source.schema.json is current: if not, run `npm run schema`', () => {
  expect(published).toEqual(sourceJsonSchema())
})

test.each(readdirSync('examples').filter((name) => name.endsWith('.yaml')))(
  'an editor finds no fault in %s',
  (name) => {
    validate(example(name))
    expect(validate.errors).toBeNull()
  },
)

test('an editor takes the other spellings that Inlet takes', () => {
  const auth = { type: 'oauth2', grant: 'client_credentials', tokenUrl: '/token', clientId: 7, scope: ['a', 'b'] }
  const call = { method: 'get', path: '/', query: { all: true }, table: { name: 2024, key: 'id' } }
  const source = { name: 'shop', url: 'https://example.com', auth, syncs: { orders: { calls: [call] } } }
  expect(parseSource(JSON.stringify(source), 'shop.yaml').source.name).toBe('shop')
  validate(source)
  expect(validate.errors).toBeNull()
})

test.each([{ sincs: {} }, { name: [] }, { auth: { type: 'magic' } }, { syncs: { orders: { calls: [{ pth: '/' }] } } }])(
  'an editor marks %j',
  (fault) => expect(validate({ ...example('demo-shop.yaml'), ...fault })).toBe(false),
)
