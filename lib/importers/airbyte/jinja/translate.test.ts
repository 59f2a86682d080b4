import fc from 'fast-check'
import { expect, test } from 'vitest'
import { holds } from '../../../engine/expression/evaluate'
import { renderJson } from '../../../engine/expression/render'
import { Unsupported } from '../refusal'
import { native } from './text'
import { translate } from './translate'
import { named } from './value'
import { conditionOf, typedTemplate } from './write'

const record = {
  name: ' Ada Lovelace ',
  zero: 0,
  none: null,
  no: 'false',
  digits: '42',
  at: '2024-01-31T23:30:00+02:00',
  tags: ['a', 'b'],
  empty: [],
  'a-b': { c: 1 },
  links: [
    { rel: 'self', href: '/1' },
    { rel: 'next', href: '/2?after=x9&n=1' },
  ],
}
const scope = { record, run: { time: '2024-03-10T03:04:05.000Z' } }
const read = (text) => translate(text, (name) => (name === 'record' ? named(name, { kind: 'object' }) : undefined))
const resultOf = (text) => renderJson(typedTemplate(native(read(text).value)), scope)

test.each([
  ["{{ record['a-b'].c }}", 1],
  ['{{ record.gone }}', null],
  ["{{ record.get('gone', 5) }}", 5],
  ["{{ record.get('none', 5) }}", null],
  ["{{ record.get('gone', {}).get('deeper', 'd') }}", 'd'],
  ["{{ record.zero or 'else' }}", 'else'],
  ['{{ record.empty or record.tags }}', ['a', 'b']],
  ["{{ record.zero and 'never' }}", 0],
  ["{{ record.gone | default('d') }}", 'd'],
  ["{{ record.zero | default('d') }}", 0],
  ["{{ record.zero | default('d', true) }}", 'd'],
  ["{{ 'yes' if record.tags else 'no' }}", 'yes'],
  ["{{ 'yes' if record.empty }}", null],
  ['{{ record.digits }}', 42],
  ['{{ record.digits }}0', 420],
  ['no. {{ record.digits }}', 'no. 42'],
  ["[1, 'a', True, None]", [1, 'a', true, null]],
  ['007', '007'],
  ['"{{ record.digits }}"', '42'],
  ['is {{ record.zero == 0 }}', 'is True'],
  ['{{ record.digits | int // 5 + 2 ** 3 }}', 16],
  ['{{ record.gone | int + 1 }}', 1],
  ['{{ record.name + record.digits }}', ' Ada Lovelace 42'],
  ['{{ record.zero + record.zero }}', 0],
  ['{{ record.name.strip().lower().replace(" ", "_") }}', 'ada_lovelace'],
  ['{{ record.name.split()[-1] }}', 'Lovelace'],
  ['{{ record.at[:10] }}/{{ record.at[-6:] }}/{{ record.at[11:-9] }}', '2024-01-31/+02:00/23:30'],
  ['{{ record.tags[record.zero + 1] }}', 'b'],
  ["{{ ','.join(record.tags) }};{{ record.tags | join('+') }}", 'a,b;a+b'],
  ["{{ record.tags | length }}-{{ record.name | length }}-{{ record['a-b'] | length }}", '2-14-1'],
  ["{{ record.links | selectattr('rel', 'equalto', 'next') | map(attribute='href') | first }}", '/2?after=x9&n=1'],
  ["{{ record.links[1].href | regex_search('after=(\\w+)') }}", 'x9'],
  ["{{ record.at | regex_replace('(\\d+)-(\\d+).*', '\\\\2$\\\\1') }}", '01$2024'],
  ["{{ 'a' | hash('md5') }}", '0cc175b9c0f1b6a831c399e269772661'],
  ["{{ 'a b/c' | urlencode }}", 'a%20b/c'],
  ['{{ max(record.zero, 3) }}{{ min(record.zero, 3) }}', 30],
  ['{% set n = record.tags | length %}{% if n > 5 %}many{% elif n > 1 %}some{% else %}one{% endif %}', 'some'],
  ["{% if record.zero %}{% set x = 'a' %}{% else %}{% set x = 'b' %}{% endif %}{{ x }}{# why #}", 'b'],
  ["{{ '{{' }} x }}", '{{ x }}'],
  ['{{ now_utc() }}', '2024-03-10 03:04:05.000000+00:00'],
  ['{{ today_utc() }}', '2024-03-10'],
  ["{{ today_utc().strftime('%Y-%m-%dT%H:%M:%SZ') }}", '2024-03-10T00:00:00Z'],
  ["{{ today_with_timezone('America/Lima') }}", '2024-03-09'],
  ["{{ (now_utc() - duration('P1M')).strftime('%d %b %Y, %-H o\\'clock') }}", "10 Feb 2024, 3 o'clock"],
  ['{{ day_delta(-10) }}', '2024-02-29T03:04:05.000000+0000'],
  ["{{ day_delta(record.zero - 1, format='%Y%m%d') }}", 20240309],
  ["{{ format_datetime(record.at, '%Y-%m-%d %H:%M') }}", '2024-01-31 21:30'],
  ["{{ format_datetime('31/01/2024', '%ms', '%d/%m/%Y') }}", 1706659200000],
  ['{{ timestamp(record.at) | int }}', 1706736600],
])('%s gives %j', async (text, expected) => {
  expect(await resultOf(text)).toEqual(expected)
})

test.each([
  ['{{ record.tags }}', true],
  ["{{ not record.json().get('x') }}", false],
  ['{{ record.empty }}', false],
  ['{{ record.no }}', false],
  ['{{ record.gone }}', false],
  ["{{ record.get('gone') }}", true],
  ['{{ record.none is none }}', true],
  ['{{ record.gone is none }}', false],
  ["{{ record.get('gone') is none }}", true],
  ['{{ record.none is defined and record.gone is not defined }}', true],
  ['{{ record.zero is false }}', false],
  ['{{ not record.gone }}', true],
  ['{{ not record.gone.deeper }}', false],
  ['{{ record.gone is undefined or record.gone.deeper }}', true],
  ["{{ 'none' in record and 'gone' not in record }}", true],
  ["{{ 'Ada' in record.name and 'b' in record.tags and 'c' in record['a-b'] }}", true],
  ["{{ record.digits in ['1', '2'] }}", false],
  ["{{ record.name.startswith(' A') and not record.name.endswith('.') }}", true],
  ['{{ str_to_datetime(record.at) < now_utc() }}', true],
  ['{{ (record.zero or record.tags) and not (record.zero and record.tags) }}', true],
])('as a condition, %s is %s', async (text, expected) => {
  expect(await holds(conditionOf(read(text)).code, scope)).toBe(expected)
})

test.each([
  ['{% for x in record.tags %}{{ x }}{% endfor %}', '"for"'],
  ['{{ record.name | wordwrap }}', 'filter "wordwrap"'],
  ["{{ record.tags | join(',', attribute='id') }}", 'with these arguments'],
  ['{{ record.constructor() }}', 'method "constructor"'],
  ["{{ now_utc().strftime('%U') }}", '%U'],
  ['{{ nothing }}', '"nothing"'],
  ['{{ record.name', 'cannot be read as Jinja'],
  [`{{ ${'('.repeat(20_000)}1${')'.repeat(20_000)} }}`, 'cannot be read as Jinja'],
  [`{% set a = record.name %}${'{% set a = a ~ a %}'.repeat(60)}{{ a }}`, 'too long'],
  [`{% set a = 'x' %}${'{% set a = a ~ a %}'.repeat(60)}{{ a }}`, 'too long'],
  [`{% set a = [1] %}${'{% set a = [a, a] %}'.repeat(60)}{{ a }}`, 'too long'],
])('what has no equal is refused by name (%#)', (text, cause) => {
  expect(() => read(text)).toThrow(cause)
})

test('text in a Jinja string stays text', async () => {
  const texts = fc.string({ unit: fc.constantFrom(...'a \'"`\\{}%#$&\n') })
  const keeps = async (text) => {
    const written = JSON.stringify(`<${text}>`)
    expect(await resultOf(`{{ ${written} ~ record.digits }}`)).toBe(`<${text}>42`)
    expect(await resultOf(`{{ record.gone or ${written} }}`)).toBe(`<${text}>`)
  }
  await fc.assert(fc.asyncProperty(texts, keeps), { seed: 1, numRuns: 200 })
})

test('any run of tokens is translated to a valid expression, or refused', async () => {
  const tokens =
    "record record.tags 1 -2 'a' None [ ] ( ) { } : , . | + - ~ == < in not and or if else is none int first get now_utc()"
  const isHandled = async (words) => {
    const outcome = await Promise.resolve()
      .then(() => resultOf(`{{ ${words.join(' ')} }}`))
      .catch((error) => error)
    if (!(outcome instanceof Error) || outcome instanceof Unsupported) return
    expect(outcome).toMatchObject({ code: 'template', message: expect.not.stringContaining('not a valid expression') })
  }
  await fc.assert(fc.asyncProperty(fc.array(fc.constantFrom(...tokens.split(' ')), { maxLength: 5 }), isHandled), {
    seed: 1,
    numRuns: 3000,
  })
})
