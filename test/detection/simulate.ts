// The parts from which a simulated API is made.
import { answer } from '../api'

/** Minutes apart and out of order, so that a filter by the wrong field cannot pass for the right one. */
export const changed = (n) => new Date(Date.UTC(2024, 5, 1, 0, (n * 37) % 101)).toISOString().replace('.000', '')
export const created = (n) => new Date(Date.UTC(2023, 0, n)).toISOString().replace('.000', '')
export const epoch = (iso) => Date.parse(iso) / 1000

export const tokenOf = (offset) => Buffer.from(`position:${offset}`).toString('base64url')

export function offsetOf(token) {
  if (token == null) return 0
  const offset = /^position:(\d+)$/.exec(Buffer.from(String(token), 'base64url').toString())?.[1]
  if (offset === undefined) throw new Error('not a cursor')
  return Number(offset)
}

/** A stretch of the records numbered 1 to `count`, less those that did not change since `since`. */
export function cut(offset, size, { since = undefined, count = 47 } = {}) {
  const all = Array.from({ length: count }, (_, index) => index + 1).filter(
    (n) => since === undefined || Date.parse(changed(n)) >= new Date(since).getTime(),
  )
  const start = Math.max(0, Number(offset ?? 0))
  const end = start + Number(size)
  if (Number.isNaN(end)) throw new Error('not a number')
  const more = end < all.length
  return {
    map: (record) => all.slice(start, end).map(record),
    start,
    end,
    more,
    total: all.length,
    pages: Math.ceil(all.length / Number(size)),
    token: more ? tokenOf(end) : undefined,
  }
}

export const page = (number, size, options = {}) => cut((Math.max(1, Number(number ?? 1)) - 1) * size, size, options)

/** The request's own path and query, with some parameters changed. */
export const linkTo = ({ path, query }, changes) => `${path}?${new URLSearchParams({ ...query, ...changes })}`
export const urlTo = (request, changes) => `http://${request.headers.host}${linkTo(request, changes)}`

export const millis = (n) => Date.parse(changed(n))
export const numberOf = (query, name = 'page') => Number(query[name] ?? 1)
export const xml = (text) => answer(200, `<?xml version="1.0"?>${text}`, { 'content-type': 'application/xml' })

/** The commonest record, and its labels. */
export const stamped = (n) => ({ id: n, created_at: created(n), updated_at: changed(n) })
export const usual = { key: 'id', field: '/updated_at' }
