// Faults that an API reports in the body, where the status does not tell them apart.
import { textOf } from '../../json/stringify'
import { fieldOf, type Json } from '../../json/value'
import type { Reply } from '../decode/reply'
import { retryTimeOf } from './waits'

const THROTTLED = /^(throttled|rate_?limit(ed|_exceeded)?|too_many_requests)$/i
const USUAL_WAIT_SECONDS = 1

const at = (value: Json | undefined, ...keys: string[]) => keys.reduce<Json | undefined>(fieldOf, value)

function errorsOf({ envelope }: Reply): Json[] {
  const errors = fieldOf(envelope, 'errors')
  return Array.isArray(errors) ? errors : []
}

/** GraphQL's `errors`, Slack's `ok: false` and SOAP's `Fault`. */
export function reportsFailure(reply: Reply): boolean {
  return (
    fieldOf(reply.envelope, 'ok') === false ||
    soapFaultOf(reply) !== undefined ||
    errorsOf(reply).some((error) => fieldOf(error, 'message') !== undefined)
  )
}

/** When to ask again, if a GraphQL API refused for the rate alone. */
export function throttledUntil(reply: Reply): number | undefined {
  const codes = errorsOf(reply).map((error) => at(error, 'extensions', 'code') ?? fieldOf(error, 'type'))
  if (codes.length === 0 || !codes.every((code) => THROTTLED.test(textOf(code ?? '')))) return undefined
  // Shopify says what the query costs, and how fast its budget fills.
  const cost = (...keys: string[]) => Number(at(reply.envelope, 'extensions', 'cost', ...keys))
  const lacking = cost('requestedQueryCost') - cost('throttleStatus', 'currentlyAvailable')
  const seconds = lacking / cost('throttleStatus', 'restoreRate')
  return retryTimeOf(reply) ?? Date.now() + 1000 * (Number.isFinite(seconds) ? seconds : USUAL_WAIT_SECONDS)
}

/** A fault of SOAP 1.1 or 1.2. Its reason tends to lie beyond the start of the body that an error quotes. */
export function soapFaultOf({ envelope }: Reply): { reason: string; blamesRequest: boolean } | undefined {
  const fault = at(envelope, 'Envelope', 'Body', 'Fault')
  if (fault === undefined) return undefined
  const code = fieldOf(fault, 'faultcode') ?? at(fault, 'Code', 'Value')
  const reason = fieldOf(fault, 'faultstring') ?? at(fault, 'Reason', 'Text')
  return { reason: textOf(reason ?? fault), blamesRequest: /(^|:)(Client|Sender)\b/.test(textOf(code ?? '')) }
}
