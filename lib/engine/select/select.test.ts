import fc from 'fast-check'
import { expect, test } from 'vitest'
import { SEEDED } from '../../../test/json-text'
import { parseJson } from '../../json/parse'
import { stringifyJson } from '../../json/stringify'
import { parsePath, pointerOf } from '../../model/syntax/path'
import { select } from './select'

const body = parseJson(`{
  "orders": [
    { "id": 9007199254740993, "total": 1.50, "mail": "a@.b;c)]", "lines": [1, 2], "note": { "text": "hi" } },
    { "id": 9007199254740992, "total": 20, "paid": true, "lines": [3] },
    { "id": 3, "total": null, "lines": [] }
  ],
  "byId": { "x": { "n": 1 }, "y": { "n": 2 } },
  "@odata.nextLink": "u", "a/b~": 1, "nothing": null, "none": [], "word": "w"
}`)

test.each([
  ['/orders/0/total', '1.50'],
  ['orders/-1/id', '3'],
  ['/orders/*/total', '[1.50,20,null]'],
  ['/orders/*/lines', '[[1,2],[3],[]]'],
  ['/orders/*/lines/*', '[1,2,3]'],
  ['/byId/*/n', '[1,2]'],
  ['/a~1b~0', '1'],
  ['/nothing/*', '[]'],
  ['/none/*/id', '[]'],
  ["$['@odata.nextLink']", '"u"'],
  ['$.orders.[1]["paid"]', 'true'],
  ['$.orders[*].lines[*]', '[1,2,3]'],
  ['$.orders[1:].total', '[20,null]'],
  ['$.orders[::2].total', '[1.50,null]'],
  ['$.orders[0,2].total', '[1.50,null]'],
  ["$.byId['x','y'].n", '[1,2]'],
  ['$..n', '[1,2]'],
  ['$..text', '["hi"]'],
  ['$..[?(@.n > 1)].n', '[2]'],
  ['$.orders[?(@.id == 9007199254740993)].total', '[1.50]'],
  ['$.orders[?(@.total == 1.5)].lines[-1]', '[2]'],
  ["$.orders[?(@.mail == 'a@.b;c)]')].total", '[1.50]'],
  ['$.orders[?@.paid].total', '[20]'],
  ['$.orders[?(!@.paid && @.lines.length > 0)].total', '[1.50]'],
  ['$.orders[?(@.total < 0)].id', '[]'],
  ['$.nothing[?(@.id)]', '[]'],
])('%s picks %s', (path, picked) => expect(stringifyJson(select(body, path))).toBe(picked))

test.each([
  '/order',
  '/orders/9',
  '/orders/length',
  '/constructor',
  '/orders/0/total/text',
  '/orders/*/typo',
  '/word/*',
  '$..typo',
  '$.typo[?(@.id)]',
  '$.word[?(@.id)]',
  '$.byId[0:1]',
  '$.orders[?(@.paid)].typo',
])('%s is missing, not empty', (path) => expect(select(body, path)).toBeUndefined())

test.each(['', '/', '$'])('"%s" is the root', (path) => expect(select(body, path)).toBe(body))

test.each([
  '$.orders[',
  '$.',
  '$..',
  '$.orders[id]',
  '$.orders[::0]',
  '$.orders[0,-1]',
  '$.orders[?(@.state == open)]',
  '$.orders[?(@.first-name)]',
  "$.orders[?(@.id = 'a')]",
  '$.orders[?(@.id.toString())]',
])('%s is refused', (path) => expect(() => parsePath(path)).toThrow(/JSONPath/))

test('the pointer of any keys leads back to their value', () => {
  const key = fc.string({ unit: fc.constantFrom(...'~/01a.$[ '), minLength: 1 })
  fc.assert(
    fc.property(fc.array(key, { minLength: 1 }), (keys) => {
      const nested = keys.reduceRight((inner, name) => ({ [name]: inner }), 'found')
      return select(nested, pointerOf(keys)) === 'found'
    }),
    SEEDED,
  )
})
