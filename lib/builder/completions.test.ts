import { expect, test } from 'vitest'
import { matching, nameBeingTyped, namesAt } from './completions'
import { readValues } from './edit-yaml'
import { differingSpan, pathAtOffset } from './yaml-places'

const TEXT = `params: { account: 7 }
syncs:
  orders:
    state: { last: 0 }
    calls:
      - forEach: { dates: { from: a, to: b } }
        extract: { id: /id }
        calls:
          - path: HERE
  users:
    calls: [{ extract: { other: /x } }, null]
`
const known = { secrets: ['token'], fieldsOf: (call) => (call.length === 4 ? ['id', 'unit price'] : []) }
const names = (path, typed) => matching(namesAt(readValues(TEXT), path, known), typed).map(({ name }) => name)
const CHILD = ['syncs', 'orders', 'calls', 0, 'calls', 0, 'path']

test("a call is offered its own sync's variables, its items and its parent's fields", () => {
  expect(names(CHILD, 'vars.')).toEqual(['vars.last', 'vars.id'])
  expect(names(CHILD, 'item.')).toEqual(['item.start', 'item.end'])
  expect(names(CHILD, 'parent.')).toEqual(['parent.id', 'parent.`unit price`'])
  expect(names(CHILD, 'acc')).toEqual(['params.account'])
  expect(names(['syncs', 'users', 'calls', 1], 'par')).toEqual(['params.account'])
  expect(names(['url'], '')).toEqual(['run.date', 'run.time', 'params.account', 'secrets.token'])
})

test.each([
  ['/a/{{', false, ''],
  ['/a/{{ vars.i', false, 'vars.i'],
  ['{{ a }}/va', false, undefined],
  ['record.id = "va', true, undefined],
  ['"a" = res', true, 'res'],
  ['x > 10', true, undefined],
])('in %s, the name being typed is found', (before, isExpression, name) => {
  expect(nameBeingTyped(before, isExpression)).toBe(name)
})

test('a position in the text gives its keys, and a change its lines', () => {
  expect(pathAtOffset(TEXT, TEXT.indexOf('HERE'))).toEqual(CHILD)
  expect(differingSpan('a\nbb\nc', 'a\nbxb\nc')).toEqual({ start: 2, end: 4, text: 'bxb' })
})

test('the record and the response are offered only where they can be read', () => {
  const at = (key, typed) => names(['syncs', 'orders', 'calls', 0, key], typed)
  expect([...at('path', 'rec'), ...at('query', 'res'), ...at('extract', 'rec')]).toEqual([])
  expect(at('filter', 'record.i')).toEqual(['record.id'])
  expect(at('extract', 'response.b')).toEqual(['response.body'])
})
