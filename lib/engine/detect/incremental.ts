import { textOf } from '../../json/stringify'
import type { Json, JsonObject } from '../../json/value'
import type { Call } from '../../model/schema/call'
import { pointerOf } from '../../model/syntax/path'
import { applyEdits, fieldsOf, isOwn, plain, type RecordField, slotsOf } from './clues'
import { operationOf } from './graphql'
import type { Prober } from './prober'
import { type Edit, type Proposal, sure, unsure, type Verdict } from './proposal'
import type { Identify } from './prove-paging'

const CHANGED = /updat|modif|edited|changed|modstamp|lastactivity/
const CREATED = /creat|added|inserted|timestamp|^(ts|time|date)$|published|occurred/
const SINCE_PARAM = /since|(after|min|from|gte?|start)$|^(min|from|start)|updated|modified/
const USUAL_PARAMS = [
  'updated_since',
  'updated_after',
  'since',
  'updated_at_min',
  'modified_since',
  'modified_after',
  'updatedSince',
  'updatedAfter',
]

interface Spelling {
  pattern: RegExp
  format?: string
  /** The start of time, so that the first run loads everything. */
  initial: (sample: string) => string
  instant: (text: string) => number
}

const SPELLINGS: Spelling[] = [
  {
    pattern: /^\d{4}-\d\d-\d\d([T ]\d\d:\d\d(:\d\d(\.\d+)?)?(Z|[+-]\d\d:?\d\d)?)?$/,
    initial: (sample) => `1970-01-01${sample.slice(10).replace(/\d/g, '0').replace('-', '+')}`,
    instant: (text) => Date.parse(/:\d\d(\.\d+)?$/.test(text) && !/[+-]\d\d:\d\d$/.test(text) ? `${text}Z` : text),
  },
  {
    pattern: /^[A-Z][a-z]{2}, \d\d [A-Z][a-z]{2} \d{4} \d\d:\d\d:\d\d [+-]\d{4}$/,
    format: 'EEE, dd MMM yyyy HH:mm:ss Z',
    initial: () => 'Thu, 01 Jan 1970 00:00:00 +0000',
    instant: Date.parse,
  },
  { pattern: /^[12]\d{9}(\.\d+)?$/, format: 'epoch', initial: () => '1', instant: Number },
  { pattern: /^[12]\d{12}$/, format: 'epochMillis', initial: () => '1', instant: Number },
]

interface Clock extends RecordField {
  spelling: Spelling
  /** Whether its name says that it moves when a record changes. */
  tracksChanges: boolean
}

interface Carrier {
  path: string[]
  /** The parameter's value for a position. */
  write: (since: string) => string
  /** What the request already sends. */
  given?: string
}

export interface Trying {
  prober: Prober
  identify: Identify
}

export async function detectIncremental(
  call: Call,
  records: Json[],
  { nouns, hasKey }: { nouns: string[]; hasKey: boolean },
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
  if (!clock.tracksChanges)
    return unsure('No field says when a record was last changed.', [proposalOf(clock), ...alternatives])
  if (!hasKey)
    return unsure('With no key, a record that changes would be loaded twice.', [proposalOf(clock), ...alternatives])

  const carriers = carriersOf(call, clock)
  const initialOf = ({ given }: Carrier) =>
    given ?? clock.spelling.initial(textOf(clock.values.find((value) => value != null) ?? ''))
  const through = (carrier: Carrier, reason: string) => ({
    ...proposalOf(clock, reason, { initial: initialOf(carrier) }, [
      { path: carrier.path, value: carrier.write('{{ since }}') },
    ]),
    summary: `${pointerOf(clock.keys)}, sent as "${carrier.path.at(-1)}"`,
  })
  const proved = trying && (await prove(call, records, clock, carriers, initialOf, trying))
  if (proved) {
    const reason = `With "${proved.path.at(-1)}", the API left out just the records whose ${pointerOf(clock.keys)} is older.`
    return sure('proved', through(proved, reason), alternatives)
  }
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

function clocksOf(records: Json[], nouns: string[]): Clock[] {
  const clocks = fieldsOf(records).flatMap((field) => {
    const name = plain(field.keys.at(-1) ?? '')
    const texts = field.values.flatMap((value) => (value == null ? [] : textOf(value)))
    const spelling = SPELLINGS.find(({ pattern }) => texts.length > 0 && texts.every((text) => pattern.test(text)))
    if (!spelling || !isOwn(field, nouns) || !(CHANGED.test(name) || CREATED.test(name))) return []
    // `status_changed_at` is about one part of the record, and a field that may be null misses the records that are new.
    const isWhole =
      /^(sys|system|date|time|hs|last|latest|when|record|server)*(updated?|modified|modification|edited|changed|modstamp|activity)(at|on|date|time|timestamp|ts|utc|gmt)*$/.test(
        nouns.reduce((rest, noun) => rest.replace(noun, ''), name),
      )
    return { ...field, spelling, tracksChanges: isWhole && texts.length === field.values.length }
  })
  return clocks.sort((a, b) => Number(b.tracksChanges) - Number(a.tracksChanges) || a.keys.length - b.keys.length)
}

function carriersOf(call: Call, { keys, spelling }: Clock): Carrier[] {
  const write = (since: string) => since
  const slots = slotsOf(call)
  const given = slots.filter(
    ({ name, text }) =>
      SINCE_PARAM.test(name) && !/before|until|max|end|to$|lte?$/.test(name) && spelling.pattern.test(text),
  )
  const own = given.map(({ path, text }) => ({ path, write, given: text }))
  if (operationOf(call.json)) return own
  const field = keys.at(-1) ?? ''
  const names = [
    ...USUAL_PARAMS,
    `${keys.join('.')}[gte]`,
    `${field}__gte`,
    `${field}_after`,
    `${field}_since`,
    `since_${field}`,
  ]
  const usual = [...new Set(names)].map((name) => ({ path: ['query', name], write }))
  const odata = /[A-Z]/.test(field)
    ? [{ path: ['query', '$filter'], write: (since: string) => `${keys.join('/')} ge ${since}` }]
    : []
  return [...own, ...[...usual, ...odata].filter(({ path }) => !Object.hasOwn(call.query ?? {}, path[1] ?? ''))]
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
  const since = textOf(clock.values[instants.indexOf(pivot)] ?? '')
  const newer = records.filter((_, index) => (instants[index] ?? 0) > pivot).map(identify)
  const ask = (some: Carrier[], value: string) =>
    prober.attempt(
      applyEdits(
        call,
        some.map(({ path, write }) => ({ path, value: write(value) })),
      ),
    )
  const hasOlder = (some: Json[]) => instantsOf(some).some((instant) => !(instant >= pivot))

  const guesses = carriers.filter(({ given }) => given === undefined)
  for (const carrier of carriers) {
    // Most APIs ignore a name that they do not know, so one request can rule out all the guesses.
    if (carrier === guesses[0] && hasOlder((await ask(guesses, since))?.records ?? [])) return undefined
    const filtered = (await ask([carrier], since))?.records ?? []
    const kept = new Set(filtered.map(identify))
    if (hasOlder(filtered) || !newer.every((id) => kept.has(id))) continue
    if (carrier.given !== undefined || (await ask([carrier], initialOf(carrier)))?.records.length === records.length)
      return carrier
  }
  return undefined
}
