// Tries a paginator against the API.
import { stringifyJson } from '../../json/stringify'
import { fieldOf, type Json } from '../../json/value'
import { InletError } from '../../model/errors'
import type { Call } from '../../model/schema/call'
import { paginate } from '../../model/schema/paginate'
import type { Position } from '../paginate/paginator'
import { readFrom } from '../paginate/read'
import { createPaginator } from '../paginate/registry'
import { applyEdits } from './clues'
import type { Candidate } from './paginators'
import type { Prober, Seen } from './prober'

export type Trial =
  /** Page two, whose records are all new. With none, the API understood the request and has no more. */
  | { outcome: 'works'; records: Json[] }
  /** `ignored`: page one came again. */
  | { outcome: 'ignored' | 'failed' }

const FAILED: Trial = { outcome: 'failed' }

export type Identify = (record: Json) => string

export function identifyBy(keys: string[] | undefined): Identify {
  return (record) => stringifyJson(keys?.reduce<Json | undefined>(fieldOf, record) ?? record)
}

export async function tryPaginator(
  prober: Prober,
  base: Call,
  candidate: Candidate,
  sample: Seen,
  identify: Identify,
): Promise<Trial> {
  const config = paginate.parse({ ...base.paginate, ...candidate.paginate })
  const call = { ...applyEdits(base, candidate.edits), paginate: config }
  const paginator = await createPaginator(config, prober.scope)
  // Only a rewritten query changes what the first page says.
  const isRewritten = candidate.edits.some(({ path }) => path.join('.') === 'json.query')
  const first = isRewritten ? await prober.attempt(call, paginator.first) : sample
  if (!first) return FAILED
  const { reply, records } = first
  const known = new Set(records.map(identify))
  const countKnown = (seen?: Seen) => seen?.records.filter((record) => known.has(identify(record))).length ?? 0

  const lastRecord = records.at(-1)
  let next: Position
  try {
    const step = await paginator.after({
      position: paginator.first,
      reply,
      count: records.length,
      received: records.length,
      lastRecord,
      read: (reading) => readFrom(reading, reply, lastRecord, prober.scope),
    })
    if ('end' in step) return FAILED
    next = step.next
  } catch (error) {
    if (error instanceof InletError) return FAILED
    throw error
  }
  const second = await prober.attempt(call, next)
  if (!second) return FAILED
  if (countKnown(second) > 0) return countKnown(second) === second.records.length ? { outcome: 'ignored' } : FAILED

  // Its own first page must be the sample, or it would skip records: the API may count from 0, or answer at random.
  if (!next.link && !isRewritten) {
    const again = await prober.attempt(call, paginator.first)
    const isShifted = config.type === 'offset' && identify(again?.records[0] ?? null) !== identify(records[0] ?? null)
    if (isShifted || countKnown(again) * 2 <= known.size) return FAILED
  }
  if (config.type === 'offset' && records.length > 2) {
    // Taken as a page number, an offset brings new records too, and skips most of the rest.
    const shifted = await prober.attempt(call, { value: config.start + 2 })
    if (shifted && countKnown(shifted) === 0) return FAILED
  }
  // An empty answer to a guessed name and a record's id may only mean that it was taken for a filter.
  const isGuess = config.type === 'cursor' && !isRewritten && candidate.clue === undefined
  return second.records.length === 0 && isGuess ? FAILED : { outcome: 'works', records: second.records }
}
