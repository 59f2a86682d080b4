import fc from 'fast-check'
import { expect, test } from 'vitest'
import { awkwardText, numberText, SEEDED } from '../../../test/json-text'
import { parseJson } from '../../json/parse'
import { stringifyJson } from '../../json/stringify'
import { holds } from './evaluate'
import { render, renderJson } from './render'

const scope = parseJson(`{
  "params": { "id": 9007199254740993, "price": 1.50, "zero": 0.0, "list": [1, 2], "none": null, "trap": "{{ secrets.key }}" },
  "secrets": { "key": "k" },
  "item": { "kind": "a", "id": 7 },
  "response": { "status": 200, "headers": { "x-left": "10" }, "body": { "rows": [{ "id": 1000000000000000000000 }] } }
}`)

test.each([
  ['{{ params.price }}', '1.50'],
  ['{{params.list}}', '[1,2]'],
  ['{{ params.none }}', 'null'],
  ['{{ params.id + 2 }}', '9007199254740995'],
  ['{{ -params.id }}', '-9007199254740993'],
  ['{{ 12345678901234567891 - 1 }}', '12345678901234567890'],
  ['{{ 0.1 + 0.2 }}', '0.3'],
  ['{{ 1 / 10000000 }}', '0.0000001'],
  ['{{ response.body.rows[-1].id }}', '1000000000000000000000'],
  ['{{ $max([params.id, 9007199254740992]) }}', '9007199254740993'],
  ['{{ $round(2.675, 2) }}', '2.68'],
  ['{{ "n" & params.id }}', '"n9007199254740993"'],
  [' {{ item.id }}', '" 7"'],
  ['a{{ params.none }}b', '"ab"'],
  ['{"a":{"b":{{ item.id }}}}', '"{\\"a\\":{\\"b\\":7}}"'],
  ['{{ {"a": {"b": "}}"}} }}', '{"a":{"b":"}}"}}'],
  ['{{ params.trap }}', '"{{ secrets.key }}"'],
  ['{{ item.typo ?? 5 }}', '5'],
  ['{{ $.item.id }}', '7'],
  ["{{ item[kind = 'a'].id }}", '7'],
  ['{{ params.list[$ < $$.item.id] }}', '[1,2]'],
  ["{{ $header('X-Left') - 1 }}", '9'],
  ["{{ $fromMillis($toMillis('2024-03-01') - 86400000, '[Y]/[M01]/[D01]') }}", '"2024/02/29"'],
])('%s renders as %s', async (template, json) => expect(stringifyJson(await render(template, scope))).toBe(json))

test.each([
  ['{{ item.knid }}', /not defined/],
  ['/a/{{ item.typo }}', /not defined/],
  ['{{ "a" & item.typo }}', /not defined/],
  ['{{ item.typo + 1 }}', /not defined/],
  ['{{ item.constructor }}', /not defined/],
  ['{{ item.kind * 2 }}', /a is not a number/],
  ['{{ 1 / 0 }}', /finite/],
  ['{{ $eval(params.trap) }}', /not available/],
  ['{{ $sum }}', /function/],
  ['{{ ($f := function($n) { 1 + $f($n) }; $f(1)) }}', /stack/i],
  [`{{ $contains('${'a'.repeat(40)}!', /^(a+)+$/) }}`, /ran for more than/],
])('%s fails in a request', (template, cause) => expect(render(template, scope)).rejects.toThrow(cause))

test.each([
  ['item.typo = null', true],
  ["item.typo != 'x'", true],
  ['item.typo > 0', false],
  ['$not(item.typo)', true],
  ['$not(item.id)', false],
  ['params.zero', false],
  ['params.price = 1.5', true],
  ['params.id = 9007199254740992', false],
  ['params.id in [9007199254740993]', true],
  ["$header('x-left') > 9 and response.status = 200", true],
  ["$header('absent')", false],
  ['[]', false],
])('the condition %s is %s', async (condition, result) => expect(await holds(condition, scope)).toBe(result))

test('an entry that renders as null is left out, and a written null stays', async () => {
  const body = { a: '{{ params.none }}', b: null, c: { d: '{{ params.none }}', e: ['{{ item.id }}'] } }
  expect(await renderJson(body, scope)).toEqual({ b: null, c: { e: [7] } })
})

test('text and numbers pass through a template unchanged', async () => {
  await fc.assert(
    fc.asyncProperty(awkwardText, numberText, async (raw, number) => {
      const text = `{{ ${raw} }}`
      const item = { text, number: parseJson(number) }
      expect(await render('<{{ item.text }}|{{ item.number }}>', { item })).toBe(`<${text}|${number}>`)
      expect(await render(`{{ ${JSON.stringify(text)} }}`, {})).toBe(text)
    }),
    SEEDED,
  )
})

test('arithmetic on whole numbers agrees with BigInt', async () => {
  const big = fc.bigInt(-(10n ** 30n), 10n ** 30n)
  await fc.assert(
    fc.asyncProperty(big, big, async (a, b) => {
      const rendered = await render(`{{ item * ${b} - item }}`, { item: parseJson(String(a)) })
      expect(stringifyJson(rendered)).toBe(String(a * b - a))
    }),
    SEEDED,
  )
})
