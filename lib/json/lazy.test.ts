import fc from 'fast-check'
import { expect, test } from 'vitest'
import { jsonText, SEEDED } from '../../test/json-text'
import { parseItemsLazily, parseLazily, parseLinesLazily, spanOf } from './lazy'
import { MAX_DEPTH, parseJson } from './parse'
import { stringifyJson } from './stringify'
import { fieldOf, isEqual, isObject } from './value'

const NAMES = ['id', 'a', 'é', '__proto__', 'constructor', 'then', '7', '', 'a"b']
const name = fc.oneof(
  fc.constantFrom(...NAMES).map((text) => JSON.stringify(text)),
  fc.constantFrom('"\\u0061"', '"\\u00e9"'),
)
const space = fc.constantFrom('', '', ' ', '\t', '\r\n')
const record = fc
  .array(fc.tuple(space, name, space, fc.constant(':'), space, jsonText, space), { maxLength: 5 })
  .map((members) => `{${members.map((parts) => parts.join(''))}}`)
const items = fc.array(fc.oneof(record, record, jsonText), { minLength: 1, maxLength: 4 })
const page = items.map((texts) => `{"data":0,"a":{"data":[${texts}] ,"n":1.50},"b":[[1]]}`)
const readPage = (text) => parseLazily(Buffer.from(text), ['a', 'data'])

test('lazy records read as parsed ones, field by field and whole', () => {
  fc.assert(
    fc.property(page, (text) => {
      const [lazy, plain] = [readPage(text), parseJson(text)]
      for (const [index, item] of plain.a.data.entries()) {
        const twin = lazy.a.data[index]
        expect(spanOf(twin) !== undefined).toBe(isObject(item))
        for (const key of NAMES) expect(isEqual(fieldOf(twin, key), fieldOf(item, key))).toBe(true)
      }
      expect(stringifyJson(lazy)).toBe(stringifyJson(plain))
    }),
    { ...SEEDED, numRuns: 1000 },
  )
})

test('damaged text is read as the parser reads it, or left to the parser', () => {
  const patch = fc.constantFrom('', '\n', '\0', '\x1f', 'é', ...'"\\-+.eEu01tfnl,:[]{} ')
  const outcome = (text) => {
    try {
      return stringifyJson(parseJson(text))
    } catch {}
  }
  fc.assert(
    fc.property(items, fc.nat(), fc.nat(2), patch, (texts, place, cut, added) => {
      const valid = texts.join(',')
      const at = place % (valid.length + 1)
      const text = (valid.slice(0, at) + added + valid.slice(at + cut)).toWellFormed()
      const lazy = parseItemsLazily(Buffer.from(text))
      expect(lazy && stringifyJson(lazy)).toBe(text.trim() ? outcome(`[${text}]`) : undefined)
    }),
    { ...SEEDED, numRuns: 5000 },
  )
})

test('what is not UTF-8, is too deep, or has no list at the path is left to the parser', () => {
  expect(parseItemsLazily(Buffer.from('{"a":"\xe9"}', 'latin1'))).toBeUndefined()
  expect(parseItemsLazily(Buffer.from(`${'['.repeat(MAX_DEPTH)}${']'.repeat(MAX_DEPTH)}`))).toBeUndefined()
  for (const text of ['{"a":{"data":{}}}', '{"a":[{"data":[]}]}', '{"a":{"data":[]},"a":1}', '{"a":{"data":[]}} 1'])
    expect(readPage(text)).toBeUndefined()
})

test('lines hold one value each', () => {
  const read = (text) => parseLinesLazily(Buffer.from(text))
  expect(stringifyJson(read('{"a":1}\r\n\r\n2\n{"a":3}'))).toBe('[{"a":1},2,{"a":3}]')
  expect([read('{"a":1} {"a":2}'), read('{"a":\n1}'), read('{"a":\r1}')]).toEqual([undefined, undefined, undefined])
})
