// What a request and its response give the detector to go on.
import { textOf } from '../../json/stringify'
import { isObject, type Json } from '../../json/value'
import type { Call } from '../../model/schema/call'
import type { Edit } from './proposal'

/** A value that the request sends, in its query, its form or its JSON body. */
export interface Slot {
  path: string[]
  /** Its own key, in lower case with no punctuation. */
  name: string
  text: string
}

export const plain = (key: string) => key.toLowerCase().replace(/[^a-z0-9]/g, '')

const WRAPPER =
  /^(data|node|resource|attributes|fields|properties|sys|meta|metadata|source|system|audit|dates|timestamps)$/
const VERB = /^(list|search|query|get|all|filter|find)$/

export const PAGE_PARAM = /^(pagination|current)?(p|page|pagenum|pagenumber|pageno|pageindex)$|currentpage$/
export const OFFSET_PARAM =
  /^(page|result|sysparm|pagination)?(offset|skip|startat|startindex|startposition|startrow|start|from)$/
export const CURSOR_PARAM =
  /cursor|(page|next|continuation|pagination)token$|^(page)?after$|^(startingafter|marker|pageinfo|continuation|bookmark|offset)$/

export function slotsOf(call: Call): Slot[] {
  function visit(value: Json | undefined, path: string[]): Slot[] {
    if (value === undefined || Array.isArray(value) || path.length > 4) return []
    if (isObject(value)) return Object.entries(value).flatMap(([key, field]) => visit(field, [...path, key]))
    return [{ path, name: plain(path.at(-1) ?? ''), text: textOf(value ?? '') }]
  }
  return [...visit(call.query, ['query']), ...visit(call.form, ['form']), ...visit(call.json, ['json'])]
}

/** `start=2024` and `after=2024-01-01` filter the data, where `start=40` and `after=Y3Vy` only say which page to get. */
export function isPosition({ name, text }: Slot): boolean {
  if (text.includes('{{')) return false
  if (PAGE_PARAM.test(name)) return /^\d{1,5}$/.test(text) && (name !== 'p' || text.length < 3)
  if (/^(start|from)$/.test(name)) return /^(0|1|\d{1,2}0)$/.test(text)
  if (OFFSET_PARAM.test(name) && /^\d+$/.test(text)) return true
  return CURSOR_PARAM.test(name) && !/^(\d{4}-\d\d|\d{10}(\d{3})?$|\*$|$)/.test(text)
}

export function applyEdits<T>(target: T, edits: Edit[]): T {
  function put(object: unknown, [key, ...rest]: Edit['path'], value: unknown): unknown {
    if (key === undefined) return value
    const copy: Record<string, unknown> = isObject(object) ? { ...object } : {}
    copy[key] = put(copy[key], rest, value)
    if (copy[key] === undefined) delete copy[key]
    return copy
  }
  return edits.reduce((edited, { path, value }) => put(edited, path, value) as T, target)
}

export interface RecordField {
  keys: string[]
  /** One for each record. */
  values: (Json | undefined)[]
}

/** The single values of some records, to two levels down. The first few records say which there are. */
export function fieldsOf(records: Json[]): RecordField[] {
  function visit(values: (Json | undefined)[], keys: string[]): RecordField[] {
    const objects = values.slice(0, 20).filter(isObject)
    if (objects.length === 0) return keys.length > 0 && !values.some(Array.isArray) ? [{ keys, values }] : []
    if (keys.length > 2) return []
    const names = [...new Set(objects.flatMap((object) => Object.keys(object)))].slice(0, 500)
    return names.flatMap((name) =>
      visit(
        values.map((value) => (isObject(value) ? value[name] : undefined)),
        [...keys, name],
      ),
    )
  }
  return visit(records.slice(0, 2000), [])
}

/** Whether a field is the record's own, and not that of something it refers to, as `author/id` is. */
export function isOwn({ keys }: RecordField, nouns: string[]): boolean {
  return keys.slice(0, -1).every((key) => WRAPPER.test(plain(key)) || nouns.includes(plain(key)))
}

/** The words that say what the records are: those of the records path, then of the URL's path. */
export function nounsOf(...paths: string[]): string[] {
  const words = paths.flatMap((path) =>
    path
      .replace(/\?.*|\.(json|xml|csv)$/, '')
      .split(/[/.]/)
      .reverse(),
  )
  return words.filter((word) => /^[a-z]/i.test(word) && !VERB.test(word)).map((word) => singular(plain(word)))
}

export const singular = (word: string) =>
  word
    .replace(/ies$/, 'y')
    .replace(/(ss|x|ch|sh)es$/, '$1')
    .replace(/([^s])s$/, '$1')
