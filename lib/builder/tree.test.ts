import { expect, test } from 'vitest'
import { parseJson } from '../json/parse'
import { leafText, recordsPathOf, valuePathOf, visibleRows } from './tree'

const BODY = parseJson('{"a/b":"x","data":[{"id":7203948571000000001,"lines":[{"n":1}]},{"id":2}]}')
const rowsOf = (...toggled) => visibleRows(BODY, new Set(toggled))
const row = (pointer) => rowsOf().find((row) => row.pointer === pointer)

test('opens the first element of an array, and others when asked', () => {
  const pointers = (rows) => rows.map(({ pointer }) => pointer)
  expect(pointers(rowsOf())).toContain('/data/0/id')
  expect(pointers(rowsOf())).not.toContain('/data/1/id')
  expect(pointers(rowsOf('/data/1'))).toContain('/data/1/id')
  expect(pointers(rowsOf('/data'))).toEqual(['', '/a~1b', '/data'])
})

test('shows every digit of a long number', () => {
  expect(row('/data/0/id').kind).toBe('number')
  expect(leafText(row('/data/0/id'))).toBe('7203948571000000001')
})

test('turns a click into a path', () => {
  expect(recordsPathOf(row('/data'))).toBe('/data')
  expect(recordsPathOf(row('/data/1'))).toBe('/data')
  expect(recordsPathOf(row('/data/0/lines'))).toBe('/data/*/lines')
  expect(recordsPathOf(row('/data/0/id'))).toBeUndefined()
  expect(recordsPathOf(visibleRows([], new Set())[0])).toBe('/')
  expect(valuePathOf(row('/a~1b'))).toBe('/a~1b')
})
