// How a numbered walk ends, asked before a run finds out the hard way.
import { stringifyJson } from '../../json/stringify'
import type { Call } from '../../model/schema/call'
import type { Candidate, Evidence } from './candidate'
import { endingOf } from './facts'
import type { Prober } from './prober'
import { callWith } from './prove-paging'

const FAR_PAST_THE_END = 1_000_000
/** A 400 may as well be a limit on depth, and to stop there would lose records. */
const END_STATUSES = [404, 416]

/** A deep page may be slow or broken, and the proof does not wait for it. */
const BRIEFLY = { retries: 0, timeout: '10s' }

/** With no count and no flag, a run asks for the page past the end. Some APIs refuse it, or leave the list out. */
export async function withEnd(candidate: Candidate, { call, facts }: Evidence, seen: number, prober: Prober) {
  const isNumbered = candidate.paginate.type === 'page' || candidate.paginate.type === 'offset'
  if (!isNumbered || Object.keys(endingOf(facts, candidate.paginate, seen)).length > 0 || !prober.mayAsk)
    return candidate
  const records = optionally(call.records)
  const stopping = { ...candidate, paginate: { ...candidate.paginate, stopOnStatus: END_STATUSES } }
  const { reply } =
    (await prober.attempt({ ...callWith(call, stopping), ...BRIEFLY, records }, { value: FAR_PAST_THE_END })) ?? {}
  if (!reply) return candidate
  if (END_STATUSES.includes(reply.status))
    return { ...candidate, paginate: { ...candidate.paginate, stopOnStatus: [reply.status] } }
  if (typeof call.records !== 'string' || records === call.records || reply.hasNoContent || reply.untyped)
    return candidate
  // An error that comes with status 200 has no list either.
  const isLeftOut =
    reply.select(call.records) === undefined && !/error|fail|invalid|message/i.test(stringifyJson(reply.body ?? null))
  const edit = { path: ['records'], value: { path: call.records, optional: true } }
  return isLeftOut ? { ...candidate, edits: [edit, ...candidate.edits] } : candidate
}

const optionally = (records: Call['records']): Call['records'] =>
  typeof records === 'string' && /^\/[^*]+$/.test(records) ? { path: records, optional: true } : records

/** Whether the API gives nothing where its count says that the last record is. A run would fail there. */
export async function fallsShort(
  candidate: Candidate,
  { call, facts, records }: Evidence,
  seen: number,
  prober: Prober,
) {
  const probe = { ...callWith(call, candidate), ...BRIEFLY, records: optionally(call.records) }
  const { paginate } = probe
  const total = Number(facts.total?.value)
  if (paginate.type !== 'page' && paginate.type !== 'offset') return false
  if (!endingOf(facts, candidate.paginate, seen).total || total <= seen || !prober.mayAsk) return false
  const pagesBefore = Math.ceil(total / records.length) - 1
  const steps = paginate.type === 'page' ? pagesBefore : pagesBefore * records.length
  const last = await prober.attempt(probe, { value: paginate.start + steps })
  return !last?.records.length && !prober.isThrottled
}
