import { expect, test } from 'vitest'
import { answer } from '../api'
import { yamlOf } from './pages'
import { SECRETS, useExamples } from './run-example'

const PAGE = 'docs/recipes.md'
const start = useExamples(PAGE)
const BEARER = `Bearer ${SECRETS.token}`
const DAY = 86_400_000

const tested = []
function recipe(heading, check) {
  tested.push(heading)
  test(heading, () => check((handler) => start(heading, handler)))
}

test('every recipe is run', () => {
  expect(tested).toEqual(yamlOf(PAGE).map(({ heading }) => heading))
})

function issueToken({ body }, more = {}) {
  const isKnown = new URLSearchParams(body).get('client_secret') === SECRETS.client_secret
  return isKnown ? { access_token: SECRETS.token, expires_in: 3600, ...more } : answer(401)
}

recipe('Cursor', async (open) => {
  const event = (n) => ({ id: `evt_${n}`, created: 1_700_000_000 + n * 3600, data: { object: { n } } })
  const events = [3, 2, 1].map(event)
  const { api, rows, run } = await open(({ query, headers }) => {
    if (headers.authorization !== BEARER) return answer(401)
    const matching = events.filter(({ created }) => created >= Number(query['created[gte]'] ?? 0))
    const rest = matching.slice(matching.findIndex(({ id }) => id === query.starting_after) + 1)
    return { object: 'list', data: rest.slice(0, 2), has_more: rest.length > 2 }
  })
  await run()
  events.unshift(event(4))
  await run()
  expect(api.requests.map(({ query }) => query['created[gte]'])).toEqual([String(event(3).created - 300)])
  expect(
    await rows("SELECT id, extract(epoch FROM created)::int, data #> '{object,n}' FROM billing.events ORDER BY 1"),
  ).toEqual([1, 2, 3, 4].map((n) => `evt_${n}|${event(n).created}|${n}`))
})

recipe('Link header', async (open) => {
  const issue = (id, day, ...names) => ({
    id,
    updated_at: `2024-01-0${day}T00:00:00Z`,
    labels: names.map((name) => ({ name })),
  })
  const issues = [issue(1, 1, 'bug', 'old'), { ...issue(2, 2), pull_request: { url: '…' } }, issue(3, 3, 'docs')]
  const { api, rows, run } = await open(({ path, query }) => {
    if (path !== '/repos/nodejs/undici/issues') return answer(404)
    const page = Number(query.page ?? 1)
    const matching = issues.filter(({ updated_at }) => updated_at >= (query.since ?? ''))
    const link = `<${api.url}${path}?${new URLSearchParams({ ...query, page: page + 1 })}>; rel="next"`
    return answer(200, matching.slice(page * 2 - 2, page * 2), page * 2 < matching.length ? { link } : {})
  })
  await run()
  expect(await rows('SELECT id FROM code.issues ORDER BY 1')).toEqual(['1', '3'])
  issues[0] = issue(1, 5, 'fixed')
  await run()
  expect(api.requests.map(({ query }) => query.since)).toEqual(['2024-01-03T00:00:00Z'])
  expect(await rows('SELECT _parent_id, name FROM code.issue_labels ORDER BY 1')).toEqual(['1|fixed', '3|docs'])
})

recipe('GraphQL connection', async (open) => {
  let isDenied = false
  const { api, rows, run } = await open(({ body, number, headers }) => {
    if (headers['x-shopify-access-token'] !== SECRETS.token) return answer(401)
    if (isDenied) return { errors: [{ message: 'Access denied', extensions: { code: 'ACCESS_DENIED' } }] }
    if (number === 2) return { errors: [{ message: 'Throttled', extensions: { code: 'THROTTLED' } }] }
    const n = JSON.parse(body).variables.after === 'c1' ? 2 : 1
    const nodes = [{ id: `gid://shopify/Product/${n}`, title: `Mug ${n}`, seo: n === 1 ? null : { title: 'Buy' } }]
    return { data: { products: { nodes, pageInfo: { endCursor: `c${n}`, hasNextPage: n < 2 } } } }
  })
  await run()
  expect(api.requests.map(({ body }) => JSON.parse(body).variables)).toEqual([{}, { after: 'c1' }, { after: 'c1' }])
  isDenied = true
  await expect(run()).rejects.toThrow('Access denied')
  expect(await rows('SELECT title, seo_title FROM store.products ORDER BY id')).toEqual(['Mug 1|NULL', 'Mug 2|Buy'])
})

recipe('Bulk export', async (open) => {
  const jobs = '/services/data/v60.0/jobs/query'
  const states = ['InProgress', 'JobComplete', 'Failed']
  const csv = (line, locator) =>
    answer(200, `"Id","Name","AnnualRevenue"\n${line}\n`, { 'content-type': 'text/csv', 'sforce-locator': locator })
  const { api, rows, run } = await open((request) => {
    const { method, path, query, headers } = request
    if (path === '/services/oauth2/token') return issueToken(request, { instance_url: api.url })
    if (headers.authorization !== BEARER) return answer(401)
    if (method === 'POST' && path === jobs) return { id: '750A', state: 'UploadComplete' }
    if (path === `${jobs}/750A`) return { id: '750A', state: states.shift() }
    if (path !== `${jobs}/750A/results` || states.includes('JobComplete')) return answer(400)
    return query.locator === 'MTAw' ? csv('"001B","Birch",""', 'null') : csv('"001A","Ash, Ltd","1200.50"', 'MTAw')
  })
  await run()
  await expect(run()).rejects.toThrow('Failed')
  expect(await rows('SELECT id, name, annual_revenue FROM crm.accounts ORDER BY 1')).toEqual([
    '001A|Ash, Ltd|1200.50',
    '001B|Birch|NULL',
  ])
})

recipe('Delta token', async (open) => {
  const user = (id) => ({ id, displayName: id.toUpperCase(), mail: `${id}@example.com` })
  let everyone = ['a', 'b', 'c'].map(user)
  const { api, rows, run } = await open((request) => {
    const { path, query, headers } = request
    if (path === '/TENANT/oauth2/v2.0/token') return issueToken(request)
    if (headers.authorization !== BEARER || path !== '/v1.0/users/delta') return answer(401)
    const link = (rest) => `${api.url}${path}?${rest}`
    if (query.$select) return { value: everyone.slice(0, 1), '@odata.nextLink': link('$skiptoken=s') }
    if (query.$skiptoken) return { value: everyone.slice(1), '@odata.deltaLink': link('$deltatoken=1') }
    if (query.$deltatoken !== '1') return answer(410, { error: { code: 'resyncRequired' } })
    const value = [
      { id: 'a', displayName: 'Renamed' },
      { id: 'b', '@removed': { reason: 'deleted' } },
    ]
    return { value, '@odata.deltaLink': link('$deltatoken=2') }
  })
  const users = () => rows('SELECT * FROM directory.users ORDER BY id')
  await run()
  await run()
  expect(await users()).toEqual(['a|Renamed|a@example.com', 'c|C|c@example.com'])
  everyone = ['c', 'd'].map(user)
  await run()
  expect(await users()).toEqual(['c|C|c@example.com', 'd|D|d@example.com'])
})

recipe('SOAP', async (open) => {
  const envelope = (xml) =>
    answer(
      200,
      `<s:Envelope xmlns:s="http://schemas.xmlsoap.org/soap/envelope/"><s:Body>${xml}</s:Body></s:Envelope>`,
      {
        'content-type': 'text/xml',
      },
    )
  const { rows, run } = await open(({ body }) => {
    if (!body.includes('<Customer>Smith &amp; Sons<'))
      return envelope('<s:Fault><faultcode>s:Client</faultcode><faultstring>No such customer</faultstring></s:Fault>')
    const orders = `<Orders><Order Id="${/<Page>(\d+)</.exec(body)[1]}"><Total currency="EUR">9.50</Total></Order></Orders>`
    return envelope(`<ListOrdersResponse xmlns="urn:orders"><PageCount>2</PageCount>${orders}</ListOrdersResponse>`)
  })
  await run()
  await expect(run({ params: { customer: 'Nobody' } })).rejects.toThrow('No such customer')
  expect(await rows('SELECT id, total, total_currency FROM erp.orders ORDER BY 1')).toEqual([
    '1|9.50|EUR',
    '2|9.50|EUR',
  ])
})

recipe('Date windows', async (open) => {
  const times = ['2024-01-01T00:00:00Z', '2024-01-30T23:59:59Z', '2024-01-31T00:00:00Z', '2024-06-10T12:00:00Z']
  let amount = 10
  const { rows, run } = await open(({ path, query }) => {
    if (path === '/v1/totals') return { totals: [{ asked: query.day, amount: amount++ }] }
    const [from, to] = [query.from, query.to].map(Date.parse)
    if (!(to - from <= 30 * DAY)) return answer(400, { error: 'At most 30 days' })
    const all = times.map((booked_at, id) => ({ id, booked_at }))
    return { transactions: all.filter(({ booked_at }) => Date.parse(booked_at) >= from && Date.parse(booked_at) <= to) }
  })
  await run()
  times.push('2024-06-09T00:00:00Z')
  await run()
  expect(await rows('SELECT id FROM payments.transactions ORDER BY 1')).toEqual(['0', '1', '2', '3', '4'])

  for (const date of ['2024-03-01', '2024-03-02', '2024-03-01']) await run({ date }, 'daily_totals')
  expect(await rows('SELECT day, asked, amount FROM payments.daily_totals ORDER BY 1')).toEqual([
    '2024-03-01|2024-03-01|12',
    '2024-03-02|2024-03-02|11',
  ])
})

recipe('Parent and child', async (open) => {
  const numbers = { '/v1/projects/7/tasks': [1, 2, 3], '/v1/projects/9/tasks': [1] }
  const { rows, run } = await open(({ path, query }) => {
    if (path === '/v1/projects') return { projects: [{ id: 7 }, { id: 8 }, { id: 9 }] }
    const tasks = numbers[path]?.map((number) => ({ number }))
    const offset = Number(query.offset)
    return tasks ? { total: tasks.length, tasks: tasks.slice(offset, offset + 2) } : answer(404)
  })
  await run()
  expect(await rows('SELECT id FROM work.projects ORDER BY 1')).toEqual(['7', '8', '9'])
  expect(await rows('SELECT _parent_id, number FROM work.tasks ORDER BY 1, 2')).toEqual(['7|1', '7|2', '7|3', '9|1'])
})

recipe('Login', async (open) => {
  let session
  const { api, rows, run } = await open(({ path, query, headers, body, number }) => {
    if (path === '/api/login') {
      session = `session-${number}`
      return JSON.parse(body).password === SECRETS.password ? { sessionId: session } : answer(403)
    }
    if (!session || headers['x-session'] !== session) return answer(401)
    session = undefined
    return query.after
      ? { items: [{ sku: 'B', count: 0 }], next: null }
      : { items: [{ sku: 'A', count: 5 }], next: 'A' }
  })
  await run()
  expect(api.requests.filter(({ path }) => path === '/api/login')).toHaveLength(2)
  expect(await rows('SELECT sku, count FROM warehouse.stock ORDER BY 1')).toEqual(['A|5', 'B|0'])
})
