// Records that never change: the entries of a log, and the points of a series. Their own time finds all that is new.
import type { Json } from '../../json/value'
import { type Clock, instantsOf, isTimeOfChange, timesOf } from './clocks'
import { fieldsOf, isAlwaysThere, isOwn, type RecordField, textsOf } from './fields'
import { isPeriod } from './grain'
import { MONTH } from './spellings'

const LOG = /((?<!cata|b|dia|back)log|audit|trail|history|trade|(?<!re)call|bounce|click|pageview|login|signin)$/
/** Nouns come in the singular, which makes "sery" of "series". */
const SERIES = /(sery|observation|measurement|reading|metric|candle|kline)$/
const OF_A_LOG = /^(event(name|type|time)?|actor|loglevel)$/
/** The likeliest first. */
const OWN_TIME = [
  /^(event|log|entry)?(timestamp|time|datetime|ts|t)(utc|ms)?$/,
  /^(date)?(occurred|happened|logged|recorded|observed|published|created?)(at|on|time|date|utc)?$/,
  /^(event|observation)?(date|day|period|month)$/,
  /^(open|start(ed)?)(at|time|date)?$/,
]

/** `asked` is the names of the request's parameters. */
export function entryClockOf(records: Json[], nouns: string[], asked: string[]): Clock | undefined {
  const fields = fieldsOf(records)
  const own = fields.filter((field) => isOwn(field, nouns))
  if (own.some(isTimeOfChange)) return undefined
  const are = (kind: RegExp) => nouns.some((noun) => kind.test(noun))
  const has = (kind: RegExp) => own.some(({ name }) => kind.test(name))
  // An event with a start or a title is one in a calendar, and may be moved.
  const isPlanned = fields.some(({ keys }) => /^(start|title)/i.test(keys[0] ?? ''))
  // A field such as `event` may as well be that of a rule or a hook, which has a name or a state.
  const areEvents = are(/event$/) || (has(OF_A_LOG) && !has(/^(status|state|name|active|enabled)$/))
  const isLog = are(LOG) || (areEvents && !isPlanned)
  // What has a time of creation is the definition of a series, and not one of its points.
  const isSeries =
    !has(/creat/) && (are(SERIES) || (own.some(isPeriod) && asked.some((name) => /series|frequency/.test(name))))
  if (!isLog && !isSeries) return undefined

  const months = own.filter(isMonth).map((field) => ({ ...field, spelling: MONTH }))
  const past = [...timesOf(own), ...months].filter(
    (time) => isAlwaysThere(time) && instantsOf(time).every((instant) => instant <= Date.now() + 86_400_000),
  )
  const [time] = OWN_TIME.flatMap((pattern) => past.filter(({ name }) => pattern.test(name)))
  return time && { ...time, tracksChanges: false, mayTrackChanges: false, isOfEntry: true }
}

const isMonth = (field: RecordField) => textsOf(field).every((text) => MONTH.pattern.test(text))
