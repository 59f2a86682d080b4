import { historyRoutes } from './history'
import { checkReport, downloadReport, orderReport } from './reports'
import { json, Refusal, wholeNumber } from './respond'
import { customers, eventsOf, notesOf, orders, products, reviews, shipments, stores } from './shop'

export interface Route {
  method: 'GET' | 'POST'
  /** `{id}` stands for one segment. */
  path: string
  about: string
  /** For its cURL command. */
  example?: { id?: number | string; json?: object }
  answer(url: URL, request: Request, id: string): Response | Promise<Response>
}

const pageSize = (url: URL, name: string) => Math.min(wholeNumber(url, name, { fallback: 50, least: 1 }), 200)

function numberedPage<T>(url: URL, records: T[]) {
  const page = wholeNumber(url, 'page', { fallback: 1, least: 1 })
  const size = pageSize(url, 'per_page')
  return { page, pages: Math.ceil(records.length / size), records: records.slice((page - 1) * size, page * size) }
}

const cursorAfter = (id: number) => Buffer.from(`order:${id}`).toString('base64url')

function listOrders(url: URL): Response {
  const cursor = url.searchParams.get('cursor')
  const since = Date.parse(url.searchParams.get('updated_since') ?? '1970-01-01')
  if (Number.isNaN(since)) throw new Refusal(400, 'updated_since must be a time such as 2025-03-01T00:00:00Z.')
  const changed = orders.filter(({ updated_at }) => Date.parse(updated_at) >= since)
  const start = cursor ? changed.findIndex(({ id }) => cursorAfter(id) === cursor) + 1 : 0
  if (cursor && start === 0) throw new Refusal(400, 'cursor must be the next_cursor of an earlier response.')
  const data = changed.slice(start, start + pageSize(url, 'limit'))
  const last = data.at(-1)
  const next = last && last !== changed.at(-1) ? cursorAfter(last.id) : null
  return json({ has_more: next !== null, next_cursor: next, data })
}

function listCustomers(url: URL): Response {
  const { page, pages, records } = numberedPage(url, customers)
  return json({ meta: { page, total_pages: pages, total: customers.length }, customers: records })
}

function listReviews(url: URL): Response {
  const offset = wholeNumber(url, 'offset', { fallback: 0, least: 0 })
  return json({ offset, total: reviews.length, results: reviews.slice(offset, offset + pageSize(url, 'limit')) })
}

function listProducts(url: URL): Response {
  const { page, pages, records } = numberedPage(url, products)
  const next = new URL(url)
  next.searchParams.set('page', String(page + 1))
  return json(records, { headers: page < pages ? { link: `<${next.pathname}${next.search}>; rel="next"` } : {} })
}

function listShipments(url: URL): Response {
  const after = wholeNumber(url, 'after', { fallback: 0, least: 0 })
  const items = shipments.filter(({ id }) => id > after).slice(0, 30)
  const last = items.at(-1)
  return json({ links: { next: last && last !== shipments.at(-1) ? `${url.pathname}?after=${last.id}` : null }, items })
}

function listStores(): Response {
  const elements = stores.map(
    ({ id, name, city, country, area }) =>
      `    <store id="${id}"><name>${name}</name><city country="${country}">${city}</city><area unit="m2">${area}</area></store>\n`,
  )
  const text = `<?xml version="1.0" encoding="UTF-8"?>\n<directory>\n  <total>${stores.length}</total>\n  <stores>\n${elements.join('')}  </stores>\n</directory>\n`
  return new Response(text, { headers: { 'content-type': 'application/xml' } })
}

async function searchProducts(_: URL, request: Request): Promise<Response> {
  const { text } = await request.json().catch(() => ({}))
  if (typeof text !== 'string') throw new Refusal(400, 'Send JSON such as {"text": "mug"}.')
  const hits = products.filter(({ name }) => name.toLowerCase().includes(text.toLowerCase()))
  return json({ total: hits.length, hits })
}

/** A route about one record, which answers 404 if there is none. */
function ofOne<T extends { id: number }>(records: T[], show: (record: T) => unknown): Route['answer'] {
  return (_url, _request, id) => {
    const record = records.find((record) => String(record.id) === id)
    if (!record) throw new Refusal(404, 'No record has this id.')
    return json(show(record))
  }
}

const get = (path: string, about: string, answer: Route['answer'], id?: number | string): Route => ({
  method: 'GET',
  path,
  about,
  answer,
  example: { id },
})

export const routes: Route[] = [
  get('/orders', 'Paged by cursor: cursor, limit. Filtered by updated_since', listOrders),
  get('/customers', 'Paged by number: page, per_page', listCustomers),
  get('/reviews', 'Paged by offset: offset, limit', listReviews),
  get('/products', 'Paged by Link header: per_page', listProducts),
  get('/shipments', 'Paged by a next URL. Each links to its events', listShipments),
  get('/stores.xml', 'XML, in one page', listStores),
  get(
    '/orders/{id}',
    'One order',
    ofOne(orders, (order) => order),
    10_001,
  ),
  get(
    '/orders/{id}/notes',
    "An order's notes",
    ofOne(orders, ({ id }) => ({ notes: notesOf(id) })),
    10_002,
  ),
  get(
    '/customers/{id}',
    'One customer',
    ofOne(customers, (customer) => customer),
    1,
  ),
  get(
    '/shipments/{id}',
    'One shipment',
    ofOne(shipments, (shipment) => shipment),
    501,
  ),
  get(
    '/shipments/{id}/events',
    "A shipment's events",
    ofOne(shipments, ({ id }) => ({ events: eventsOf(id) })),
    501,
  ),
  {
    method: 'POST',
    path: '/products/search',
    about: 'A POST that only reads',
    example: { json: { text: 'mug' } },
    answer: searchProducts,
  },
  { method: 'POST', path: '/reports', about: 'Orders a sales report, which takes a second', answer: orderReport },
  get('/reports/{id}', 'Says whether a report is ready, and then where it is', checkReport, 'r0'),
  get('/reports/{id}/download', 'The report, as CSV', downloadReport, 'r0'),
  ...historyRoutes,
]
