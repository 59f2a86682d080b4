import { expect, test } from 'vitest'
import { parse, stringify } from 'yaml'
import { holds } from '../engine/expression/evaluate'
import { checkSource } from '../model/parse'
import { editCall } from './call-edits'
import { addCallAfter } from './later-calls'
import { rolesOf } from './roles'
import { childRows, rootRow } from './tree'

const FIRST = ['syncs', 'main', 'calls', 0]
const ORDER = { method: 'POST', path: '/reports', table: 'reports' }
const rolesFor = (value, call, origin = 'json') => rolesOf(childRows(rootRow({ origin, value }))[0], call)

function chained(value, calls, origin) {
  const { id, edits, followedBy } = rolesFor(value, calls[0], origin)[0]
  expect(id).toBe('next-call')
  const source = stringify({ name: 'shop', url: 'http://127.0.0.1', syncs: { main: { calls } } })
  const { text, path } = addCallAfter(editCall(source, FIRST, edits), FIRST, followedBy)
  expect(checkSource(text, 'shop.yaml').problems).toEqual([])
  return { calls: parse(text).syncs.main.calls, at: path.slice(3) }
}

test('a next call comes right after its call, and takes the table', () => {
  expect(chained({ id: 7 }, [ORDER, { path: '/last' }])).toEqual({
    at: [1],
    calls: [
      { method: 'POST', path: '/reports', extract: { id: '/id' } },
      { path: '/reports/{{ vars.id }}', table: 'reports' },
      { path: '/last' },
    ],
  })
})

test('a link is followed, from a header too, and after each item of a loop', () => {
  const { calls, at } = chained({ location: '/jobs/1' }, [{ ...ORDER, forEach: { list: [1, 2] } }], 'headers')
  expect(at).toEqual([0, 'steps', 0])
  expect(calls[0].extract).toEqual({ location: { header: 'location' } })
  expect(calls[0].steps).toEqual([{ path: '{{ vars.location }}', table: 'reports' }])
})

test('a call whose records are chosen keeps its table', () => {
  const role = rolesFor({ id: 7 }, { ...ORDER, records: '/' }).find(({ id }) => id === 'next-call')
  expect(role.edits).toEqual([{ path: ['extract', 'id'], value: '/id' }])
  expect(role.followedBy.table).toBeUndefined()
})

test.each([
  ['done', 'running', 'done'],
  ['queued', 'running', 'done'],
  ['IN_QUEUE', 'IN_PROGRESS', 'DONE'],
  [false, false, true],
  [null, null, '/file'],
  ['/file/1', null, '/file/2'],
])('a poll picked at %s goes on at %s and ends at %s', async (seen, waiting, ready) => {
  const { edits } = rolesFor({ 'job-state': seen }, { path: '/job' }).find(({ id }) => id === 'poll')
  const isReady = (value) => holds(edits[0].value, { response: { body: { 'job-state': value } } })
  expect([await isReady(waiting), await isReady(ready)]).toEqual([false, true])
})
