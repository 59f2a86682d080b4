import { readdirSync, readFileSync } from 'node:fs'
import { expect, test } from 'vitest'
import { packagePath } from '../system/package-root'
import { formatOf } from './registry'

const SAMPLES = {
  curl: "curl https://shop.test/a -H 'Accept: text/csv'",
  openapi: 'openapi: 3.0.0\npaths: {}',
  airbyte: 'version: 6.0.0\ntype: DeclarativeSource\nstreams: []',
  magritte: 'type: rest-source-adapter2\nrestCalls: []',
  rsd: '<api:script>\n<api:info title="a"/>\n</api:script>',
  dataworks: '{"type": "job", "steps": [{"stepType": "restapi"}]}',
  inlet: 'name: shop\nsyncs: {}',
}
const QUOTED = [...Object.values(SAMPLES), '{"swagger": "2.0", "info": {}}', '{"syncs": {}}']
const indented = (text) => text.replace(/^/gm, '    ')
const kindOf = (text) => formatOf({ name: 'pasted', text }) ?? 'inlet'

test.each(Object.entries(SAMPLES))('%s is recognised by its text, with a BOM and CRLF too', (format, text) => {
  expect([kindOf(text), kindOf(`\ufeff${text.replaceAll('\n', '\r\n')}`)]).toEqual([format, format])
})

test.each([
  ['curl', (quoted) => `curl https://shop.test -d '\n${quoted}'`],
  ['openapi', (quoted) => `info:\n  description: |\n${indented(quoted)}\n${SAMPLES.openapi}`],
  [
    'openapi',
    (quoted) => `{"x-example": ${quoted.startsWith('{') ? quoted : JSON.stringify(quoted)}, "swagger": "2.0"}`,
  ],
  ['airbyte', (quoted) => `metadata:\n  description: |\n${indented(quoted)}\n${SAMPLES.airbyte}`],
  ['inlet', (quoted) => `description: |\n${indented(quoted)}\n${SAMPLES.inlet}`],
  ['inlet', (quoted) => JSON.stringify({ description: quoted, syncs: {} }, null, 2)],
])('%s stays so, whatever it quotes', (format, around) => {
  expect(new Set(QUOTED.map((quoted) => kindOf(around(quoted))))).toEqual(new Set([format]))
})

test('a request body does not decide the format', () => {
  expect(kindOf(`${SAMPLES.magritte}\nbody: |\n  <api:Request/>`)).toBe('magritte')
  expect(kindOf('{"steps": [{"stepType": "restapi", "body": {"openapi": "3", "info": {}, "syncs": {}}}]}')).toBe(
    'dataworks',
  )
})

test("the examples are Inlet's own", () => {
  const names = readdirSync(packagePath('examples')).filter((name) => name.endsWith('.yaml'))
  expect(new Set(names.map((name) => kindOf(readFileSync(packagePath('examples', name), 'utf8'))))).toEqual(
    new Set(['inlet']),
  )
})
