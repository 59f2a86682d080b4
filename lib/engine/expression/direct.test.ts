import fc from 'fast-check'
import { expect, test } from 'vitest'
import { SEEDED } from '../../../test/json-text'
import { parseJson } from '../../json/parse'
import { compile } from './compile'
import { directOf } from './direct'
import { interpret } from './evaluate'

const scope =
  parseJson(`{"record":{"n":7,"zero":0,"price":1.50,"tiny":0.00000010,"long":12345678901234567890,"yes":true,"no":false,
  "text":" Ab ","digits":"12","empty":"","none":null,"day":"2024-02-29T10:00:00Z","list":[1],"items":[{"a":1}],"inner":{"a":"x"}}}`)
const fields = [
  ...Object.keys(scope.record),
  'absent',
  'inner.a',
  'items.a',
  'none.a',
  'text.length',
  'long.text',
  'list[0]',
]
const UNARY =
  'uppercase trim length string number exists not boolean abs round type count sum toMillis base64encode keys'
const BINARY = 'contains substring substringBefore pad power split'

const { expression } = fc.letrec((tie) => ({
  expression: fc.oneof(
    { maxDepth: 3 },
    fc.constantFrom(
      ...fields.map((field) => `record.${field}`),
      '2',
      '0.10',
      '99999999999999999999',
      "'b'",
      "''",
      'null',
      'true',
    ),
    fc
      .tuple(tie('expression'), fc.constantFrom(...'= != < >= + - * / & and or ?? ?: in'.split(' ')), tie('expression'))
      .map((parts) => `(${parts.join(' ')})`),
    fc
      .tuple(fc.constantFrom(...UNARY.split(' '), ...BINARY.split(' ')), tie('expression'))
      .map(([name, a]) => `$${name}(${a})`),
    fc
      .tuple(fc.constantFrom(...BINARY.split(' ')), tie('expression'), tie('expression'))
      .map(([name, a, b]) => `$${name}(${a}, ${b})`),
    fc
      .tuple(tie('expression'), tie('expression'), tie('expression'))
      .map(([test, yes, no]) => `(${test} ? ${yes} : ${no})`),
    tie('expression').chain((a) => fc.constantFrom(`(-${a})`, `(${a} in [7, 'x'])`, `(${a} ? 1)`)),
  ),
}))

test('what runs directly gives what the interpreter gives', async () => {
  let compared = 0
  await fc.assert(
    fc.asyncProperty(expression, fc.constantFrom('null', 'fail'), async (text, missing) => {
      // Padding to a huge width would fill the memory.
      fc.pre(!/\$(pad|power)\(.*(long|9999|day)/.test(text))
      const run = await directOf(compile(text).ast())
      const outcome = await (async () => ({ value: await run(scope) }))().catch(() => undefined)
      if (!outcome) return
      compared++
      expect(outcome.value).toEqual(await interpret(text, scope, missing))
    }),
    { ...SEEDED, numRuns: 3000 },
  )
  expect(compared).toBeGreaterThan(500)
})
