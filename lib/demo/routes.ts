import { json, Refusal, wholeNumber } from './respond'
import { customers, orders, products, reviews } from './shop'

export interface Route {
  method: 'GET' | 'POST'
  path: string
  about: string
  answer(url: URL, request: Request): Response | Promise<Response>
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
  const start = cursor ? orders.findIndex(({ id }) => cursorAfter(id) === cursor) + 1 : 0
  if (cursor && start === 0) throw new Refusal(400, 'cursor must be the next_cursor of an earlier response.')
  const data = orders.slice(start, start + pageSize(url, 'limit'))
  const last = data.at(-1)
  const next = last && last !== orders.at(-1) ? cursorAfter(last.id) : null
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

export const routes: Route[] = [
  { method: 'GET', path: '/orders', about: 'Paged by cursor: cursor, limit', answer: listOrders },
  { method: 'GET', path: '/customers', about: 'Paged by number: page, per_page', answer: listCustomers },
  { method: 'GET', path: '/reviews', about: 'Paged by offset: offset, limit', answer: listReviews },
  { method: 'GET', path: '/products', about: 'Paged by Link header: per_page', answer: listProducts },
]
