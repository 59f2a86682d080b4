// The parts from which a simulated API is made.
import { createHash } from 'node:crypto'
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
export function cut(offset, size, { since = undefined, count = 47, time = changed } = {}) {
  const all = Array.from({ length: count }, (_, index) => index + 1).filter(
    (n) => since === undefined || Date.parse(time(n)) >= new Date(since).getTime(),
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

/** Ids in no order, the same on every run. */
export const hex = (seed, length = 24) => createHash('sha256').update(String(seed)).digest('hex').slice(0, length)
export const uuid = (seed) => hex(seed, 32).replace(/(.{8})(.{4}).(.{3}).(.{3})/, '$1-$2-4$3-a$4-')

/** The time of an entry in a log that lists the newest first. */
export const logged = (n) => created(300 - n)
export const day = (iso) => iso.slice(0, 10)
export const spaced = (iso) => iso.slice(0, 19).replace('T', ' ')
/** Spells a time with another ending in place of its "Z". */
export const ending = (iso, end) => iso.replace('Z', end)
export const inUtc = (text) => text && (/(Z|[+-]\d\d:?\d\d)$|^[\d-]{10}$/.test(text) ? text : `${text}Z`)

/** The stretch that follows the record whose id is given, for APIs whose cursor is an id. */
export function following(id, idOf, size, options = {}) {
  const offset = id == null ? 0 : cut(0, 1000, options).map(idOf).map(String).indexOf(String(id)) + 1
  if (id != null && offset === 0) throw new Error('not an id')
  const part = cut(offset, size, options)
  return { ...part, last: part.map(idOf).at(-1), next: cut(part.end, 1, options).map(idOf)[0] }
}

/** For APIs whose cursor remembers the filter of the first request. */
export function resumed(token, size, options) {
  const [offset, since] = token ? JSON.parse(Buffer.from(token, 'base64url').toString()) : [0, options.since]
  const part = cut(offset, size, { ...options, since: since ?? undefined })
  return { ...part, token: part.token && Buffer.from(JSON.stringify([part.end, since])).toString('base64url') }
}
