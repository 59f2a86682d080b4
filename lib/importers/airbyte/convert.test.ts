import { expect, test } from 'vitest'
import { addFields, convert, manifest, option, paginator, runManifest, stream } from '../../../test/airbyte'
import { formatProblem } from '../../model/errors'
import { formatOf } from '../registry'

const SHOP = `version: 0.50.0
definitions:
  requester:
    url_base: https://api.example.com/v1
    path: "/{{ parameters.name }}"
    request_parameters: { kind: "{{ parameters['kind'] }}" }
  base:
    $parameters: { kind: all }
    retriever:
      requester: "#/definitions/requester"
      record_selector:
        extractor: { field_path: ["{{ parameters.name }}"] }
streams:
  - $ref: "#/definitions/base"
    $parameters: { name: orders, kind: open, primary_key: id }
  - $ref: "#/definitions/base"
    name: people
    retriever:
      $ref: "#/definitions/base/retriever"
      $parameters: { name: users }
`
const lineOf = (text, piece) => text.split('\n').findIndex((line) => line.includes(piece)) + 1

test('references are followed, and parameters reach the parts below', async () => {
  expect(formatOf({ name: 'shop.yaml', text: SHOP })).toBe('airbyte')
  const { urls, ids, file } = await runManifest(() => ({ orders: [{ id: 1 }], users: [{ id: 2 }] }), SHOP)
  expect(urls).toEqual(['/v1/orders?kind=open', '/v1/users?kind=all'])
  expect([ids('orders'), ids('people')]).toEqual([[1], [2]])
  expect(file.source.syncs.orders.calls[0].table.key).toEqual(['id'])
})

test('a byte order mark and CRLF change nothing', async () => {
  expect((await convert(`\ufeff${SHOP.replaceAll('\n', '\r\n')}`)).printed).toBe((await convert(SHOP)).printed)
})

test('schemas are left behind, and a paginator is written once', async () => {
  const retriever = paginator({ type: 'PageIncrement', page_size: 50, start_from_page: 1 }, option('page'), {
    page_size_option: option('per_page'),
  })
  const schema_loader = {
    type: 'InlineSchemaLoader',
    schema: { properties: { colour: { $ref: 'https://example.com/colour.json' } } },
  }
  const { printed, warnings } = await convert(
    manifest(['a', 'b', 'c'].map((name) => stream(name, { retriever, schema_loader, primary_key: 'id' }))),
  )
  expect(printed).not.toContain('colour')
  expect(printed.match(/per_page/g)).toHaveLength(1)
  expect(warnings[0].message).toContain('no field "id", so the table has no key')
})

test.each([
  [
    { selector: { extractor: { type: 'CustomRecordExtractor', class_name: 'shop.Special' } } },
    'extractor:\n          type: Custom',
    'shop.Special is Python code',
  ],
  [{ retriever: { type: 'AsyncRetriever' } }, 'retriever:\n      type: Async', 'AsyncRetriever has no equal'],
  [
    { transformations: [addFields({ n: '{{ record.n | filesizeformat }}' })] },
    'value: "{{ record.n',
    '"filesizeformat"',
  ],
  [{ requester: { query_properties: { property_list: ['a'] } } }, 'query_properties', '"query_properties"'],
  [
    {
      requester: { url_base: 'https://{{ stream_slice.host }}.example.com' },
      retriever: { partition_router: { type: 'ListPartitionRouter', cursor_field: 'host', values: ['a'] } },
    },
    'url_base: https://{{',
    'host of this URL',
  ],
])('a stream that would load other data is left out, with its line (%#)', async (parts, written, cause) => {
  const text = manifest([stream('plain'), stream('odd', parts)])
  const { omitted, file } = await convert(text)
  expect(Object.keys(file.source.syncs)).toEqual(['plain'])
  expect(omitted).toMatchObject([{ place: { line: text.slice(0, text.indexOf(written)).split('\n').length } }])
  expect(omitted[0].message).toMatch(new RegExp(`^The stream "odd" is left out: .*${cause}`))
})

test('dynamic streams are named as missing', async () => {
  const { omitted } = await convert(`${SHOP}dynamic_streams: [{ type: DynamicDeclarativeStream }]\n`)
  expect(omitted.map(formatProblem).join()).toContain('shop.yaml:21: Dynamic streams are left out')
})

const doubling = (reference) =>
  Array.from({ length: 40 }, (_, n) => `  d${n + 1}: &d${n + 1} [${reference(n)}, ${reference(n)}]\n`).join('')
const withBody = (definitions, body) =>
  SHOP.replace('definitions:\n', `definitions:\n${definitions}`).replace(
    '    path:',
    `    request_body_json: { a: ${body} }\n    path:`,
  )

test.each([
  [
    'a reference to itself',
    withBody('  loop: { $ref: "#/definitions/loop" }\n', '"#/definitions/loop"'),
    'contains itself',
  ],
  [
    'a part inside itself',
    withBody('  loop: { a: "#/definitions/loop" }\n', '"#/definitions/loop"'),
    'contains itself',
  ],
  ['an alias inside itself', withBody('  loop: &loop { a: *loop }\n', '*loop'), 'contains itself'],
  [
    'doubling references',
    withBody(`  d0: x\n${doubling((n) => `"#/definitions/d${n}"`)}`, '"#/definitions/d40"'),
    'too large',
  ],
  ['doubling aliases', withBody(`  d0: &d0 x\n${doubling((n) => `*d${n}`)}`, '*d40'), 'cannot be read'],
  ['a remote reference', withBody('', '{ $ref: "https://example.com/a.yaml" }'), 'is not followed'],
  ['a huge file', `${SHOP}#${'x'.repeat(5_000_000)}`, 'larger than 5 MB'],
  ['no streams', 'type: DeclarativeSource\n', 'no stream'],
])('%s is refused', async (_, text, cause) => {
  const { problems, file } = await convert(text)
  expect(file).toBeUndefined()
  expect(problems[0].message).toContain(cause)
})

test('a broken reference is reported at its line', async () => {
  const text = SHOP.replace('"#/definitions/requester"', '"#/definitions/requestor"')
  expect((await convert(text)).problems).toMatchObject([{ place: { line: lineOf(text, 'requestor') } }])
})
