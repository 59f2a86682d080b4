// What a run of a sync will do, in plain words.
import { allCalls, describeCall, isRead, makesRequest, methodOf, type PlacedCall, parentOf } from '../model/all-calls'
import { callIdOf } from '../model/call-id'
import { findConnection } from '../model/connections'
import type { Call } from '../model/schema/call'
import type { ForEach } from '../model/schema/for-each'
import type { Source, Sync } from '../model/schema/source'
import { planTables, type TablePlan } from '../model/tables'

export interface ReviewItem {
  id: string
  title: string
  sentences: string[]
  /** How many calls stand around it. */
  depth: number
  hasSideEffects?: boolean
}

type Said = string | false | undefined
const said = (sentences: Said[]) => sentences.filter((sentence): sentence is string => Boolean(sentence))

export function reviewSync(source: Source, sync: Sync): { fetches: ReviewItem[]; writes: ReviewItem[] } {
  const plans = planTables(sync)
  const tables = plans.filter((plan) => plans.find(({ config }) => config.name === plan.config.name) === plan)
  return {
    fetches: allCalls(sync.calls).map((placed) => reviewCall(source, sync, placed)),
    writes: tables.map((plan) => ({
      id: plan.config.name,
      title: `${source.name}.${plan.config.name}`,
      sentences: describeTable(plan),
      depth: 0,
    })),
  }
}

function reviewCall(source: Source, sync: Sync, placed: PlacedCall): ReviewItem {
  const { call, path, ancestors } = placed
  const sends = makesRequest(call)
  const parent = ancestors.at(-1)?.byRecord && parentOf(placed)
  const variables = Object.keys({ ...call.set, ...call.extract })
  const saved = variables.filter((name) => name in (sync.state ?? {}))
  const hasSideEffects = sends && !isRead(call)
  const sentences = said([
    hasSideEffects && 'This request may change something in the API, each time that the sync runs.',
    parent && `It is made once for each record of ${describeCall(parent)}.`,
    call.when && `It is made only if ${call.when}.`,
    call.forEach && `It is repeated for each ${itemOf(call.forEach)}.`,
    call.while && `It is repeated while ${call.while}.`,
    call.poll && `It asks every ${call.poll.every} until ${call.poll.until}, and fails after ${call.poll.timeout}.`,
    sends && describePaging(call),
    call.filter && `It keeps only the records for which ${call.filter}.`,
    describeIncremental(call),
    variables.length > 0 && `It sets the variable${variables.length > 1 ? 's' : ''} ${variables.join(', ')}.`,
    saved.length > 0 && `The next run starts with the last value of ${saved.join(', ')}.`,
    call.file && !(typeof call.file === 'object' && call.file.table) ? 'Each response is kept as a file.' : undefined,
  ])
  const title = sends ? `${methodOf(call)} ${addressOf(source, sync, call)}` : 'A step with no request'
  return { id: callIdOf(path), title, sentences, depth: ancestors.length, hasSideEffects }
}

function addressOf(source: Source, sync: Sync, { connection, path = '', query = {} }: Call): string {
  const params = { ...source.params, ...sync.params }
  const fill = (text: string) =>
    text.replace(/\{\{\s*params\.(\w+)\s*\}\}/g, (written, name) =>
      typeof params[name] === 'string' ? params[name] : written,
    )
  const base = fill(findConnection(source, connection)?.config.url ?? '')
  const isWhole = /^(https?:|\{\{[^}]*\}\}$)/.test(path)
  const url = isWhole ? path : path ? `${base.replace(/\/$/, '')}/${path.replace(/^\//, '')}` : base
  const pairs = Object.entries(query).map(([name, value]) => `${name}=${value}`)
  return fill(pairs.length > 0 ? `${url}${url.includes('?') ? '&' : '?'}${pairs.join('&')}` : url)
}

function itemOf({ list, range, dates, sql }: ForEach): string {
  if (range) return `number from ${range.from} to ${range.to}`
  if (dates) return `step of ${dates.step} from ${dates.from} to ${dates.to}`
  if (sql) return 'row of its SQL query'
  if (Array.isArray(list)) return `of the ${list.length} items in its list`
  return typeof list === 'string' ? `item of ${list}` : 'item whose turn it is in its queue'
}

function describePaging({ paginate, table, calls }: Call): string {
  const size = paginate?.size ? `, ${paginate.size} records at a time` : ''
  switch (paginate?.type) {
    case 'page':
      return `It reads page after page by number, from ${paginate.start} to ${paginate.end ?? 'the last'}${size}.`
    case 'offset':
      return `It reads every page by offset${size}.`
    case 'cursor':
      return `It reads every page, following the cursor in each response${size}.`
    case 'next-url':
      return `It reads every page, following the next URL in each response${size}.`
    case 'link-header':
      return `It reads every page, following the Link header${size}.`
    case 'none':
    case undefined:
      return !paginate && (table || calls)
        ? 'No paging is set: it follows a plain link to a next page, and otherwise reads one page.'
        : 'It reads one response.'
    default:
      return `It reads every page${size}.`
  }
}

function describeIncremental({ incremental }: Call): Said {
  if (!incremental) return undefined
  const { field, token, initial, lookback, window } = incremental
  const position = token
    ? `the token at ${token}`
    : field
      ? `the highest ${field} loaded`
      : 'the end of the last window'
  const first =
    initial === undefined ? 'The first run has no starting position' : `The first run starts from ${initial}`
  const later = `Later runs carry on from ${position}${lookback ? `, less ${lookback}` : ''}`
  return `${first}. ${later}${window ? `, ${window} at a time` : ''}.`
}

function describeTable({ kind, config, write, followsParent, partition, parent }: TablePlan): string[] {
  if (kind === 'rejects') return ['Records that do not fit a declared type, or lack a required field, are added here.']
  const key = config.key.join(', ')
  const replaces = followsParent
    ? `Rows that belong to the ${parent?.config.name} of this run are replaced. The others stay.`
    : partition.length > 0
      ? `Rows with the ${partition.join(', ')} of this run are replaced. The others stay.`
      : 'Each run replaces all of its rows.'
  const effect = {
    replace: replaces,
    append: 'Each run adds its rows. Those already there stay as they are.',
    merge: `Rows with the same ${key} are updated, and new ones are added. The others stay.`,
    patch: `Rows with the same ${key} are updated in the fields that came, and new ones are added. The others stay.`,
    history: `A row whose values change is kept as an old version beside the new one, by ${key}.`,
  }[write]
  return said([
    effect,
    key && write === 'replace' && `It has one row for each ${key}.`,
    config.deleteIf && `A record for which ${config.deleteIf} deletes its row.`,
    config.retention && `Parts older than ${config.retention} are deleted.`,
    config.columns && `Only the ${Object.keys(config.columns).length} listed columns are loaded.`,
    config.drop?.length ? `${config.drop.join(', ')} is never stored.` : undefined,
  ])
}
