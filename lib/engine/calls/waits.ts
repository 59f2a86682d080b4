// How long an API asks to be left alone.
import { textOf } from '../../json/stringify'
import type { Json } from '../../json/value'
import type { Reply } from '../decode/reply'
import { onOwnClock } from '../http/http-date'

const RESET_HEADERS = ['x-ratelimit-reset-after', 'ratelimit-reset', 'x-ratelimit-reset', 'x-rate-limit-reset']
const REMAINING_HEADERS = ['ratelimit-remaining', 'x-ratelimit-remaining', 'x-rate-limit-remaining']
// A count of seconds this large is a Unix time, and a thousand times that is one in milliseconds.
const UNIX_TIME = 1e9

/** Seconds, a Unix time or a date, as an instant on this machine's clock. */
export function instantOf(value: Json | undefined, reply: Reply): number | undefined {
  if (value == null || typeof value === 'boolean') return undefined
  const text = textOf(value).trim()
  const number = /^-?\d+(\.\d+)?$/.test(text) ? Number(text) : undefined
  if (number !== undefined && number < UNIX_TIME) return Date.now() + Math.max(0, number) * 1000
  const time = number === undefined ? text : number < UNIX_TIME * 1000 ? number * 1000 : number
  return onOwnClock(time, reply.response.headers)
}

export function isQuotaSpent(reply: Reply): boolean {
  const remaining = firstOf(reply, REMAINING_HEADERS) ?? fieldOfRateLimit(reply, 'r|remaining')
  return remaining !== undefined && /^0+(\.0+)?$/.test(remaining)
}

export function quotaResetOf(reply: Reply): number | undefined {
  return instantOf(firstOf(reply, RESET_HEADERS) ?? fieldOfRateLimit(reply, 't|reset'), reply)
}

/** When a refused request may be sent again. A reset header counts only if the refusal is about the quota. */
export function retryTimeOf(reply: Reply): number | undefined {
  const hasQuotaLeft = firstOf(reply, REMAINING_HEADERS) !== undefined && !isQuotaSpent(reply)
  const aboutQuota = isQuotaSpent(reply) || (reply.status === 429 && !hasQuotaLeft)
  return instantOf(reply.header('retry-after'), reply) ?? (aboutQuota ? quotaResetOf(reply) : undefined)
}

function firstOf(reply: Reply, names: string[]): string | undefined {
  return names.map((name) => reply.header(name)).find((value) => value !== undefined)
}

/** The IETF's one-header form: `RateLimit: "default";r=0;t=30`. */
function fieldOfRateLimit(reply: Reply, names: string): string | undefined {
  const header = reply.header('ratelimit')
  return header && new RegExp(`\\b(?:${names})=(\\d+)`).exec(header)?.[1]
}
