import { textOf } from '../../json/stringify'
import { fieldOf, type Json, type JsonObject } from '../../json/value'
import type { Call } from '../../model/schema/call'
import { pointerOf } from '../../model/syntax/path'
import { type Carrier, carriersOf } from './carriers'
import { type Clock, clocksOf } from './clocks'
import { applyEdits } from './clues'
import { fieldsOf } from './fields'
import type { Prober } from './prober'
import { type Edit, type Proposal, sure, unsure, type Verdict } from './proposal'
import type { Identify } from './prove-paging'
import { type Guess, sift } from './sift'

const MOST_REQUESTS = 12

export interface Trying {
  prober: Prober
  identify: Identify
}

export async function detectIncremental(
  call: Call,
  records: Json[],
  { nouns, hasKey, paging }: { nouns: string[]; hasKey: boolean; paging: Edit[] },
  trying?: Trying,
): Promise<Verdict> {
  const clocks = clocksOf(records, nouns)
  const [clock, ...others] = clocks
  const proposalOf = (each: Clock, reason = reasonFor(each), more: JsonObject = {}, edits: Edit[] = []): Proposal => {
    const { format } = each.spelling
    const value = { field: pointerOf(each.keys), ...(format && { format }), ...more }
    return { summary: pointerOf(each.keys), reason, edits: [{ path: ['incremental'], value }, ...edits] }
  }
  const alternatives = others.slice(0, 4).map((each) => proposalOf(each))
  if (!clock) return unsure('No field says when a record was made or changed.', [])
  const noChanges = unsure('No field says when a record was last changed.', [proposalOf(clock), ...alternatives])
  if (!clock.mayTrackChanges) return noChanges
  if (!hasKey)
    return unsure('With no key, a record that changes would be loaded twice.', [proposalOf(clock), ...alternatives])

  // One parameter cannot carry both the page and the position.
  const isPaging = ({ path }: Carrier) =>
    paging.some(
      (edit) =>
        (edit.value !== undefined && edit.path.join() === path.join()) || fieldOf(edit.value, 'param') === path[1],
    )
  const carriers = carriersOf(call, clock).filter((carrier) => !isPaging(carrier))
  const { sinceFormat } = clock.spelling
  const initialOf = ({ given }: Carrier) =>
    given ?? clock.spelling.initial(textOf(clock.values.find((value) => value != null) ?? ''))
  const through = (carrier: Carrier, reason: string) => ({
    ...proposalOf(clock, reason, { initial: initialOf(carrier), ...(sinceFormat && { sinceFormat }) }, [
      { path: carrier.path, value: carrier.write('{{ since }}') },
    ]),
    summary: `${pointerOf(clock.keys)}, sent as "${carrier.path.at(-1)}"`,
  })
  const proved = trying && (await prove(call, records, clock, carriers, initialOf, trying))
  if (proved) {
    const reason = `With "${proved.path.at(-1)}", the API left out just the records whose ${pointerOf(clock.keys)} is older.`
    return sure('proved', through(proved, reason), alternatives)
  }
  if (!clock.tracksChanges) return noChanges
  const unproved = carriers
    .filter(({ given }) => given)
    .map((each) =>
      through(each, `The request has "${each.path.at(-1)}", but it is not proved to filter by this field.`),
    )
  const reason = `${reasonFor(clock).slice(0, -1)}, but no parameter is proved to filter by it, so each run still fetches everything.`
  return sure('likely', proposalOf(clock, reason), [...unproved, ...alternatives])
}

function reasonFor({ keys, tracksChanges }: Clock): string {
  return `${pointerOf(keys)} ${tracksChanges ? 'says when a record last changed' : 'would find new records, but miss changes to old ones'}.`
}

/** Asks for what changed since the middle of the sample: the older records must go, and the newer ones must stay. */
async function prove(
  call: Call,
  records: Json[],
  clock: Clock,
  carriers: Carrier[],
  initialOf: (carrier: Carrier) => string,
  { prober, identify }: Trying,
) {
  const instantsOf = (some: Json[]) =>
    fieldsOf(some)
      .find(({ keys }) => keys.join() === clock.keys.join())
      ?.values.map((value) => clock.spelling.instant(textOf(value ?? ''))) ?? []
  const instants = instantsOf(records)
  const distinct = [...new Set(instants)].sort((a, b) => a - b)
  // With fewer, there is not both an older record to go and a newer one to stay.
  if (distinct.length < 3) return undefined
  const pivot = distinct[Math.floor(distinct.length / 2)] as number
  const since = clock.spelling.sinceFormat
    ? new Date(pivot).toISOString().replace('.000', '')
    : textOf(clock.values[instants.indexOf(pivot)] ?? '')
  const newer = records.filter((_, index) => (instants[index] ?? 0) > pivot).map(identify)
  const ask = (some: (Guess & Partial<Carrier>)[], value: string) =>
    prober.attempt(
      applyEdits(
        call,
        some.map(({ path, write }) => ({ path, value: write?.(value) ?? value })),
      ),
    )
  const hasOlder = (some: Json[]) => instantsOf(some).some((instant) => !(instant >= pivot))

  const isIgnored = async (some: Guess[]) => prober.mayAsk && hasOlder((await ask(some, since))?.records ?? [])
  prober.allow(MOST_REQUESTS)
  for await (const carrier of sift(carriers, isIgnored)) {
    if (!prober.mayAsk) break
    const filtered = (await ask([carrier], since))?.records ?? []
    const kept = new Set(filtered.map(identify))
    if (hasOlder(filtered) || !newer.every((id) => kept.has(id))) continue
    if (carrier.given !== undefined || (await ask([carrier], initialOf(carrier)))?.records.length === records.length)
      return carrier
  }
  return undefined
}
