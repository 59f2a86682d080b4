// The fields that say when a record was made or changed.
import { textOf } from '../../json/stringify'
import type { Json } from '../../json/value'
import { fieldsOf, isOwn, plain, type RecordField } from './clues'

const CHANGED = /updat|modif|edit(ed|time|date)|change|modstamp|lastactivity|mtime/
const CREATED = /creat|added|inserted|timestamp|^(ts|time|date)$|published|occurred/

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

export interface Clock extends RecordField {
  spelling: Spelling
  /** Whether its name says that it moves when a record changes. */
  tracksChanges: boolean
  /** Whether every record has it, and its name speaks of a change, if only of a part. */
  mayTrackChanges: boolean
}

export function clocksOf(records: Json[], nouns: string[]): Clock[] {
  const clocks = fieldsOf(records).flatMap((field) => {
    const name = plain(field.keys.at(-1) ?? '')
    const texts = field.values.flatMap((value) => (value == null ? [] : textOf(value)))
    const spelling = SPELLINGS.find(({ pattern }) => texts.length > 0 && texts.every((text) => pattern.test(text)))
    if (!spelling || !isOwn(field, nouns) || !(CHANGED.test(name) || CREATED.test(name))) return []
    // `status_changed_at` is about one part of the record, and a field that may be null misses the records that are new.
    const isWhole =
      /^(sys|system|date|time|hs|last|latest|when|record|server|meta|data|row|entity|object|resource|utc)*(updated?|modified|modify|modification|edit(ed)?|changed?|modstamp|activity|mtime)(at|on|date|time|timestamp|ts|utc|gmt|ms|millis|epoch|unix|iso|dt)*$/.test(
        nouns.reduce((rest, noun) => rest.replace(noun, ''), name),
      )
    const mayTrackChanges = CHANGED.test(name) && texts.length === field.values.length
    return { ...field, spelling, tracksChanges: isWhole && mayTrackChanges, mayTrackChanges }
  })
  const rankOf = (clock: Clock) =>
    2 * Number(clock.tracksChanges) + Number(clock.mayTrackChanges) - Number(/activity/i.test(clock.keys.join())) / 2
  return clocks.sort((a, b) => rankOf(b) - rankOf(a) || a.keys.length - b.keys.length)
}
