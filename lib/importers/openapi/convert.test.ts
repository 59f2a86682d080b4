import fc from 'fast-check'
import { expect, test } from 'vitest'
import { stringify } from 'yaml'
import { serve } from '../../../test/api'
import { answers, describeApi, get, imported, listOf, object, param, text, thing, whole } from '../../../test/openapi'

const callOf = async (item, path = '/orders', more = {}) => {
  const { source, ...found } = await imported(describeApi({ [path]: item }, more), { endpoints: [path] })
  return { call: Object.values(source.syncs)[0].calls[0], source, ...found }
}
const ref = (name) => ({ $ref: `#/components/schemas/${name}` })

test.each([
  ['the root', listOf(thing), undefined],
  ['a list named as the path', object({ orders: listOf(thing), included: listOf(thing) }), '/orders'],
  [
    'a nested list',
    object({ result: object({ items: listOf(thing) }), errors: listOf(object({ code: text })) }),
    '/result/items',
  ],
  ['allOf', { allOf: [object({ total: whole }), object({ data: listOf(thing) })] }, '/data'],
  [
    'a nullable list',
    object({ data: { type: ['array', 'null'], items: { anyOf: [thing, { type: 'null' }] } } }),
    '/data',
  ],
  ['a list beside a key in meta', object({ rows: listOf(thing), meta: object({ key: text }) }), '/rows'],
  [
    'an object keyed by id',
    object({ orders: { type: 'object', additionalProperties: thing } }),
    { path: '/orders', keyAs: 'key' },
  ],
  ['one record, whose list is a part of it', object({ id: whole, lines: listOf(thing) }), undefined],
  [
    'one wrapped record',
    object({ ok: { type: 'boolean' }, order: object({ id: whole, tags: listOf(text) }) }),
    '/order',
  ],
])('finds the records in %s', async (_, schema, records) => {
  expect((await callOf(get(schema))).call.records).toEqual(records)
})

test('an example stands in for a missing schema', async () => {
  const content = { 'application/json': { example: { results: [{ uuid: 'a1' }], next_token: 'x' } } }
  expect((await callOf(get({}, [param('next_token')], { content }))).call).toEqual({
    path: '/orders',
    paginate: { type: 'cursor', from: '/next_token', param: 'next_token' },
    records: '/results',
    table: { name: 'orders', key: ['uuid'] },
  })
})

test('a key is taken only where the description bears it out', async () => {
  const version = object({ id: text, version_number: whole })
  const { source } = await imported(
    describeApi({
      '/schemas/{id}/versions': get(listOf(version)),
      '/schemas/{id}/versions/{versionNumber}': get(version),
      '/visits': get(listOf(object({ user_id: whole, key: text }))),
    }),
    { endpoints: ['schema_versions', 'visits'] },
  )
  expect(Object.values(source.syncs).map(({ calls }) => calls[0].table)).toEqual([
    { name: 'schema_versions', key: ['version_number'] },
    'visits',
  ])
})

test('paging that cannot be worked out is no success, and a span of time is not paging', async () => {
  expect((await callOf(get(listOf(thing), [param('cursor')]))).omitted).toEqual([
    expect.stringMatching(/^shop.yaml:10: GET \/orders takes "cursor"/),
  ])
  expect((await callOf(get(listOf(thing), [param('limit', { ...whole, default: 20 })]))).omitted).toHaveLength(1)
  const span = [
    param('from', whole, { description: 'A Unix timestamp' }),
    param('after', { ...text, format: 'date-time' }),
    param('limit', whole),
  ]
  const { call, omitted } = await callOf(get(listOf(thing), span))
  expect([call.paginate, omitted]).toEqual([undefined, []])
})

const SHOP = describeApi({
  '/orders': { ...get(listOf(thing)), post: answers(thing) },
  '/orders/{id}': get(thing),
  '/orders/{id}/lines': { get: { ...answers(listOf(thing)), operationId: 'listLines' } },
  '/orders/search': { post: answers(listOf(thing)) },
  '/reports': get(listOf(thing), [param('year', whole, { required: true })]),
  '/carts': { get: { ...answers(listOf(thing)), deprecated: true } },
  '/sessions/logout': get(listOf(thing)),
  '/logo': get({}, [], { content: { 'image/png': {} } }),
})

test.each([
  [undefined, ['GET /orders', 'GET /orders/{id}/lines']],
  [['listLines'], ['GET /orders', 'GET /orders/{id}/lines']],
  [
    ['reports', 'post /orders/search'],
    ['POST /orders/search', 'GET /reports'],
  ],
  [['/orders*'], ['GET /orders', 'GET /orders/{id}', 'GET /orders/{id}/lines']],
])('the endpoints %j are chosen', async (endpoints, ids) => {
  const { choices } = await imported(SHOP, { endpoints })
  expect(choices.filter(({ chosen }) => chosen).map(({ id }) => id)).toEqual(ids)
  expect(choices).toHaveLength(7)
})

test('a name that no endpoint has is an error, with the nearest', async () => {
  expect((await imported(SHOP, { endpoints: ['reprots'] })).problems).toEqual([
    expect.stringContaining('Did you mean "reports"?'),
  ])
})

test.each([
  [
    { type: 'http', scheme: 'Bearer' },
    { type: 'bearer', token: '{{ secrets.token }}' },
  ],
  [
    { type: 'http', scheme: 'basic' },
    { type: 'basic', username: '{{ secrets.username }}' },
  ],
  [
    { type: 'apiKey', in: 'cookie', name: 'sid' },
    { type: 'apiKey', in: 'cookie', name: 'sid', value: '{{ secrets.api_key }}' },
  ],
  [{ type: 'openIdConnect', openIdConnectUrl: '/oidc' }, { type: 'bearer' }],
  [
    { type: 'oauth2', flows: { authorizationCode: { authorizationUrl: 'https://id.shop.test/a', tokenUrl: '/t' } } },
    { grant: 'authorization_code', authorizeUrl: 'https://id.shop.test/a', tokenUrl: 'https://api.shop.test/t' },
  ],
])('the scheme %j is carried over', async (scheme, auth) => {
  const { source, omitted } = await callOf(get(listOf(thing)), '/orders', {
    security: [{}, { main: [] }],
    components: { securitySchemes: { main: scheme } },
  })
  expect([source.auth, omitted]).toMatchObject([auth, []])
})

test('another server or scheme gets a connection of its own, and an unknown scheme is named', async () => {
  const list = answers(listOf(thing))
  const { source, omitted } = await imported(
    describeApi(
      {
        '/a': { get: list },
        '/b': { get: { ...list, security: [] } },
        '/c': {
          servers: [{ url: 'https://{region}.shop.test', variables: { region: { default: 'eu' } } }],
          get: { ...list, security: [{ cert: [] }] },
        },
      },
      {
        security: [{ main: [] }],
        components: { securitySchemes: { main: { type: 'http', scheme: 'bearer' }, cert: { type: 'mutualTLS' } } },
      },
    ),
    { endpoints: ['*'] },
  )
  expect(source.connections).toEqual({ cert: { url: 'https://eu.shop.test' } })
  expect(Object.values(source.syncs).map(({ calls }) => calls[0].connection)).toEqual([undefined, undefined, 'cert'])
  expect(omitted).toEqual([expect.stringContaining('mutualtls')])
})

test('cycles end, and references to other files and hosts are findings that send no request', async () => {
  const remote = await serve(() => thing)
  const schemas = {
    Node: object({ id: whole, up: ref('Node'), down: listOf(ref('Node')) }, { allOf: [ref('Node')] }),
    A: ref('B'),
    B: ref('A'),
  }
  const { source, omitted } = await imported(
    describeApi(
      {
        '/nodes': get(listOf(ref('Node'))),
        '/loop': get(ref('A')),
        '/remote': get({ $ref: `${remote.url}/thing.json` }),
        '/local': get(listOf(thing), [{ $ref: 'common.yaml#/page' }]),
      },
      { components: { schemas } },
    ),
    { endpoints: ['*'] },
  )
  expect(source.syncs.nodes.calls[0].table.key).toEqual(['id'])
  expect(omitted).toEqual(
    [/leads nowhere/, /thing.json" is outside/, /common.yaml#\/page" is outside/].map((each) =>
      expect.stringMatching(each),
    ),
  )
  expect(remote.requests).toEqual([])
})

test('JSON and YAML, with a BOM or CRLF, give one source, and findings have their own lines', async () => {
  const description = describeApi({
    '/orders': get(object({ data: listOf(thing) }), [param('size', whole), param('page', whole)]),
  })
  const { source } = await imported(description)
  for (const plain of [
    JSON.stringify(description, null, 2),
    JSON.stringify(description, null, '\t'),
    stringify(description),
  ]) {
    const found = await imported(`\ufeff${plain.replaceAll('\n', '\r\n')}`)
    const line = Number(found.warnings.find((each) => each.includes('paging')).split(':')[1])
    expect(found.source).toEqual(source)
    expect(
      plain
        .split('\n')
        .slice(line - 1, line + 1)
        .join(),
    ).toMatch(/name"?: "?page/)
  }
})

test.each([
  ['{\n"openapi": "3.0.0",\n"paths": {,}}', 'shop.yaml:3: This is not valid JSON'],
  [`{"openapi": "3.0.0", "paths": ${'['.repeat(50_000)}${']'.repeat(50_000)}}`, 'nested too deeply'],
  ['swagger: "1.2"', 'Version 1.2'],
  ['openapi: 3.1.0\nwebhooks: {}', 'no endpoint that gives data'],
  [stringify({ ...SHOP, servers: [{ url: '/v1' }] }), 'shop.yaml:5: The description does not say on which host'],
])('bad input %# gets its cause', async (text, cause) => {
  expect((await imported(text)).problems).toEqual([expect.stringContaining(cause)])
})

test('a description with any value in any place gives a source or a finding', async () => {
  const places = (value, path = []) => [
    path,
    ...Object.entries(typeof value === 'object' ? value : {}).flatMap(([key, inner]) => places(inner, [...path, key])),
  ]
  const base = {
    ...SHOP,
    security: [{ key: [] }],
    components: { securitySchemes: { key: { type: 'apiKey', in: 'query', name: 'k' } } },
  }
  await fc.assert(
    fc.asyncProperty(fc.constantFrom(...places(base).slice(1)), fc.jsonValue({ maxDepth: 2 }), async (path, value) => {
      const copy = JSON.parse(JSON.stringify(base))
      path.slice(0, -1).reduce((inner, key) => inner[key], copy)[path.at(-1)] = value
      const { file, problems } = await imported(JSON.stringify(copy))
      expect(file === undefined).toBe(problems.length > 0)
      expect(problems.join()).not.toMatch(/undefined|is not a function|not iterable/)
    }),
    { seed: 8, numRuns: 150 },
  )
})
