// What a path finds in the response that is in view.
import type { Document } from '../engine/decode/reader'
import type { SampleNode } from '../engine/reports'
import { select } from '../engine/select/select'
import { textOf } from '../json/stringify'
import { isObject, type Json } from '../json/value'
import type { PathScope } from './row-paths'

/** A parsed response, read by the engine's own rules. */
export interface Readable extends Pick<Document, 'select' | 'records'> {
  pick(record: Json, path: string): Json | undefined
  /** True if it holds only the first few records. */
  isPartial?: boolean
}

export interface Match {
  text: string
  found: boolean
}

const NOTHING: Match = { text: 'Matches nothing in this response', found: false }
const LOOKED_AT = 200

export const readableJson = (body: Json): Readable => ({ select: (path) => select(body, path), pick: select })

export function readableCsv({ children: rows = [] }: SampleNode): Readable {
  const records = rows.map(({ children = [] }) =>
    Object.fromEntries(children.map(({ label, value }) => [label, value ?? null])),
  )
  const pick = (record: Json, path: string) =>
    isObject(record) && Object.hasOwn(record, path) ? record[path] : select(record, path)
  return { ...readableJson(records), pick, isPartial: true }
}

export async function readableXml(text: string): Promise<Readable> {
  const [{ XmlDocument, pickFrom }, { parseXml }] = await Promise.all([
    import('../engine/decode/xml/document'),
    import('../engine/decode/xml/parser'),
  ])
  const document = new XmlDocument(parseXml(text))
  return {
    select: (path) => document.select(path),
    records: (path) => document.records(path),
    pick: (record, path) => pickFrom(record, path, record),
  }
}

function recordsIn(readable: Readable, path: string): Json[] | undefined {
  const found = readable.records ? readable.records(path) : readable.select(path)
  if (Array.isArray(found)) return /\*.*\w$/.test(path) ? found.flatMap((match) => match ?? []) : found
  return isObject(found) ? [found] : found === null ? [] : undefined
}

const plural = (size: number, noun: string) => `${size.toLocaleString('en-US')} ${noun}${size === 1 ? '' : 's'}`

function describe(value: Json): string {
  if (Array.isArray(value)) return plural(value.length, 'item')
  if (isObject(value)) return `an object with ${plural(Object.keys(value).length, 'field')}`
  return value === null ? 'null' : textOf(value).slice(0, 80) || 'empty text'
}

/** Undefined if the path cannot be read yet, as while it is being typed. `records` is the call's records path. */
export function matchOf(readable: Readable, scope: PathScope, path: string, records = ''): Match | undefined {
  try {
    if (scope === 'response') {
      const value = readable.select(path)
      return value === undefined ? NOTHING : { text: `Matches ${describe(value)}`, found: true }
    }
    const all = recordsIn(readable, scope === 'records' ? path : records) ?? []
    if (scope === 'records')
      return all.length === 0
        ? NOTHING
        : { text: `Matches ${readable.isPartial ? 'every row' : plural(all.length, 'record')}`, found: true }
    const values = all.slice(0, LOOKED_AT).map((record) => readable.pick(record, path))
    const first = values.find((value) => value != null) ?? (values.includes(null) ? null : undefined)
    return first === undefined ? NOTHING : { text: `First value: ${describe(first)}`, found: true }
  } catch {
    return undefined
  }
}
