// Each description is imported, and then run against a server that behaves as it says.
import { expect, test } from 'vitest'
import { answer, numbered, serve } from '../../../test/api'
import { answers, describeApi, get, imported, listOf, object, param, text, thing, whole } from '../../../test/openapi'
import { useWarehouse } from '../../../test/warehouse'
import { runSync } from '../../warehouse/run-sync'

const newSource = useWarehouse()
const ALL = numbered(1, 5)
const two = (from) => ALL.slice(Number(from), Number(from) + 2)

async function load(description, handler, { endpoints, secrets = {}, params = {} } = {}) {
  const [{ name, pool, rows }, api] = [await newSource(), await serve(handler)]
  const { file, problems, omitted } = await imported(description, { url: api.url, endpoints })
  expect([...problems, ...omitted]).toEqual([])
  for (const sync of Object.keys(file.source.syncs))
    await runSync(pool, { ...file, source: { ...file.source, name } }, sync, { secrets, params })
  return { rows, requests: api.requests }
}

const page = (more) => object({ data: listOf(thing), ...more })
const after = (at) => (Number(at) + 2 < ALL.length ? Number(at) + 2 : null)

test.each([
  [
    'page numbers',
    get(page({ total_pages: whole }), [param('page', whole)]),
    ({ page }) => ({ data: two(page * 2 - 2), total_pages: 3 }),
  ],
  ['page numbers from 0', get(listOf(thing), [param('page', { ...whole, default: 0 })]), ({ page }) => two(page * 2)],
  [
    'page numbers that are said to start at 0',
    get(listOf(thing), [param('pageNo', whole, { description: 'Zero-based.' })]),
    ({ pageNo }) => two(pageNo * 2),
  ],
  [
    'an offset, with a count of the page',
    get(page({ count: whole, total: whole }), [param('offset', whole)]),
    ({ offset }) => ({ data: two(offset), count: 2, total: 2 }),
  ],
  [
    'OData',
    get(object({ value: listOf(thing) }), [param('$skip', whole), param('$top', { ...whole, maximum: 2 })]),
    ({ $skip, $top }) => ({ value: $top === '2' ? two($skip) : [] }),
  ],
  [
    'a cursor',
    get(page({ meta: object({ next_cursor: text }) }), [param('cursor')]),
    ({ cursor = 0 }) => ({ data: two(cursor), meta: { next_cursor: after(cursor) } }),
  ],
  [
    'a token in "page"',
    get(page({ next_page_token: text }), [param('page')]),
    ({ page = 't0' }) => ({ data: two(page[1]), next_page_token: after(page[1]) && `t${after(page[1])}` }),
  ],
  [
    'the last id',
    get(page({ has_more: { type: 'boolean' } }), [param('starting_after')]),
    ({ starting_after: id = 0 }) => ({ data: two(id), has_more: id < 4 }),
  ],
  [
    'a next link',
    get(page({ next: { ...text, format: 'uri' } }), [param('cursor')]),
    ({ at = 0 }) => ({ data: two(at), next: after(at) && `/items?at=${after(at)}` }),
  ],
  [
    'a Link header',
    get(listOf(thing), [param('page', whole)], { headers: { Link: { schema: text } } }),
    ({ at = 0 }) => answer(200, two(at), after(at) ? { link: `</items?at=${after(at)}>; rel="next"` } : {}),
  ],
  [
    'a link in a header',
    get(listOf(thing), [], { headers: { 'x-next': { description: 'A link', schema: text } } }),
    ({ at = 0 }) => answer(200, two(at), after(at) ? { 'x-next': `/items?at=${after(at)}` } : {}),
  ],
])('loads every page by %s', async (_, item, respond) => {
  const { rows } = await load(describeApi({ '/items': item }), ({ query }) => respond(query))
  expect(await rows('SELECT id FROM shop.items ORDER BY 1')).toEqual(['1', '2', '3', '4', '5'])
})

test('children and grandchildren get their ids, and keep rows whose id repeats under another parent', async () => {
  const description = describeApi({
    '/orgs/{org}/teams': get(listOf(object({ slug: text }))),
    '/orgs/{org}/teams/{team_slug}': get(object({ slug: text })),
    '/orgs/{org}/teams/{team_slug}/boards': get(page()),
    '/orgs/{org}/teams/{team_slug}/boards/{boardId}/cards': get(listOf(thing)),
  })
  const { rows, requests } = await load(
    description,
    ({ path }) =>
      path.endsWith('teams')
        ? [{ slug: 'a/b' }, { slug: 'c' }]
        : path.endsWith('boards')
          ? { data: [{ id: 7 }] }
          : [{ id: 1 }],
    { endpoints: ['board_cards'], params: { org: 'acme' } },
  )
  expect(requests.map(({ url }) => url)).toContain('/orgs/acme/teams/a%2Fb/boards/7/cards')
  expect(await rows('SELECT _parent__parent_slug, _parent_id, id FROM shop.board_cards ORDER BY 1')).toEqual([
    'a/b|7|1',
    'c|7|1',
  ])
})

test('a search by POST pages in its body, with a token from the client credentials', async () => {
  const body = object({ query: text, year: whole, offset: whole }, { required: ['query', 'year'] })
  const flows = { clientCredentials: { tokenUrl: 'https://api.shop.test/oauth/token' } }
  const description = describeApi(
    {
      '/items/search': {
        post: { ...answers(page()), requestBody: { content: { 'application/json': { schema: body } } } },
      },
    },
    { security: [{ oauth: ['read'] }], components: { securitySchemes: { oauth: { type: 'oauth2', flows } } } },
  )
  const { rows, requests } = await load(
    description,
    ({ path, body }) =>
      path === '/oauth/token' ? { access_token: 'fresh-token' } : { data: two(JSON.parse(body).offset) },
    {
      endpoints: ['POST /items/search'],
      secrets: { client_id: 'app', client_secret: 'hush-hush' },
      params: { query: 'tea', year: '2024' },
    },
  )
  expect(await rows('SELECT count(*) FROM shop.items')).toEqual(['5'])
  expect(requests[0].body).toContain('scope=read')
  expect(requests[1].headers.authorization).toBe('Bearer fresh-token')
  expect(JSON.parse(requests[1].body)).toEqual({ query: 'tea', year: 2024, offset: 0 })
})

test('OpenAPI 2: two keys at once, a required header, and JSON where XML comes first', async () => {
  const { rows, requests } = await load(
    {
      swagger: '2.0',
      basePath: '/v2',
      produces: ['application/xml', 'application/json'],
      securityDefinitions: {
        appId: { type: 'apiKey', in: 'query', name: 'app' },
        appKey: { type: 'apiKey', in: 'header', name: 'X-Key' },
      },
      security: [{ appId: [], appKey: [] }],
      parameters: { version: { name: 'Api-Version', in: 'header', required: true, type: 'string', enum: ['7'] } },
      paths: {
        '/items': {
          parameters: [{ $ref: '#/parameters/version' }],
          get: { responses: { 200: { schema: listOf({ $ref: '#/definitions/Item' }) } } },
        },
      },
      definitions: { Item: thing },
    },
    () => ALL,
    { secrets: { app_id: 'the-app', app_key: 'the-key' } },
  )
  expect(await rows('SELECT count(*) FROM shop.items')).toEqual(['5'])
  expect(requests).toMatchObject([
    { url: '/v2/items?app=the-app', headers: { 'x-key': 'the-key', 'api-version': '7', accept: 'application/json' } },
  ])
})
