import { expect, test } from 'vitest'
import { parse, stringify } from 'yaml'
import { checkSource } from '../model/parse'
import { addCall, tableNameForPath } from './new-call'

const PARENT = ['syncs', 's', 'calls', 0]
const sourceOf = (call) => ({
  name: 'shop',
  url: 'http://127.0.0.1',
  connections: { other: { url: 'http://127.0.0.1' } },
  syncs: { s: { calls: [call] } },
})

test("a child starts with a table and its parent's connection, and a step with no table", () => {
  const before = stringify(sourceOf({ connection: 'other', path: '/projects', table: 'projects' }))
  const { text } = addCall(addCall(before, [...PARENT, 'calls'], ['id']).text, [...PARENT, 'steps'])
  expect(checkSource(text, 'shop.yaml').problems).toEqual([])
  const { table, calls, steps } = parse(text).syncs.s.calls[0]
  expect(table).toEqual({ name: 'projects', key: ['id'] })
  expect(calls).toEqual([{ connection: 'other', path: '', table: { name: 'project_details' } }])
  expect(steps).toEqual([{ connection: 'other', path: '' }])
})

test.each([
  ['/projects/{id}/tasks?state=all', 'tasks'],
  ['/projects/{{ parent.id }}', undefined],
  ['{{ parent.url }}', undefined],
  ['', undefined],
])('the path %j suggests the table %j', (path, name) => {
  const values = sourceOf({ table: 'projects', calls: [{ path, table: 'project_details' }] })
  expect(tableNameForPath(values, [...PARENT, 'calls', 0])).toBe(name)
})
