// A list of columns as people have it at hand: names, `name type` lines, or a CREATE TABLE.
import { plainLines } from '../importers/text'
import { InletError } from '../model/errors'
import type { ColumnType } from '../model/schema/table'

export interface DeclaredColumn {
  name: string
  type?: ColumnType
  key?: boolean
}

const MOST_COLUMNS = 1500
const LONGEST_LIST = 200_000

const TYPES: [RegExp, ColumnType][] = [
  [/^(\w+ ?(\([^)]*\))? ?\[\d*\]|(jsonb?|array|variant|object|struct|map)\b)/i, 'jsonb'],
  [/^((big|small|tiny|medium)?(int|serial)\d*|integer|long)\b/i, 'bigint'],
  [/^(numeric|decimal|number|float\d*|double|real|money)\b/i, 'numeric'],
  [/^bool(ean)?\b/i, 'boolean'],
  [/^(timestamp_?l?tz|datetimeoffset|timestamp ?(\(\d\) ?)?with time zone)\b/i, 'timestamptz'],
  [/^(timestamp(_ntz)?|datetime2?)\b/i, 'timestamp'],
  [/^date\b/i, 'date'],
  [/^(\w*text|n?(var)?char2?|character|string|uuid|time|enum)\b/i, 'text'],
]
const QUOTED = /"(?:[^"]|"")*"|`[^`]*`|\[[^\][]+\]/.source
const NAME = new RegExp(`^(${QUOTED}|\\S+) ?(.*)$`, 's')
const TOKEN = new RegExp(`--[^\\n]*|/\\*.*?(?:\\*/|$)|${QUOTED}|(?<!\\w)'(?:[^']|'')*'|.`, 'gs')
const CONSTRAINT =
  /^(constraint |(primary|foreign) key\b|(unique|check|exclude)( key)?( \S+)? ?\(|like |(key|index) \S+ \()/i

export function readDeclaredColumns(pasted: string): DeclaredColumn[] {
  if (pasted.length > LONGEST_LIST) throw refusal('This list is longer than 200,000 characters.', 'Paste one table.')
  const text = plainLines(pasted)
  const create = /\bcreate\s+(?:\w+\s+){0,3}table\b[^(]*\(/i.exec(text)
  const entries = create ? split(text.slice(create.index + create[0].length), /,/) : entriesOf(text)
  const keyList = entries.flatMap((entry) => /\bprimary key ?\((.*?)\)/i.exec(entry)?.[1] ?? [])[0] ?? ''
  const key = split(keyList, /,/).map((name) => unquote(name, true))
  const columns = entries
    .filter((entry) => !(create && CONSTRAINT.test(entry)))
    .map((entry): DeclaredColumn => {
      const [, first = '', rest = ''] = NAME.exec(entry) ?? []
      const type = TYPES.find(([pattern]) => pattern.test(rest))?.[1]
      // "Order Date" is a heading, and not a column called Order.
      const isHeading =
        !create && /^[^"`[]/.test(first) && (!type || /^[A-Z][a-z]+$/.test(rest)) && !first.endsWith(':')
      if (isHeading) return { name: entry }
      const name = unquote(first.replace(/:$/, ''), create !== null)
      return { name, type, ...((key.includes(name) || /\bprimary key\b/i.test(rest)) && { key: true }) }
    })
  if (columns.length > MOST_COLUMNS) throw refusal('A table has at most 1,500 columns.', 'Paste a shorter list.')
  const twice = columns.find(({ name }, index) => columns.findIndex((other) => other.name === name) < index)
  if (twice) throw refusal(`"${twice.name}" is in the list twice.`, 'Remove one of the two.')
  return columns
}

/** On one line, tabs part the names. On several, a tab parts a name from its type, as a spreadsheet copies them. */
function entriesOf(text: string): string[] {
  return split(text, text.trim().includes('\n') ? /[,;\n]/ : /[,;\t|]/)
}

/** The entries outside quotes and brackets, without comments, up to a bracket that closes them all. */
function split(text: string, separator: RegExp): string[] {
  const entries = ['']
  let depth = 0
  for (const [token] of text.matchAll(TOKEN)) {
    if (/^(--|\/\*)/.test(token)) continue
    depth += token === '(' ? 1 : token === ')' ? -1 : 0
    if (depth < 0) break
    if (depth === 0 && token.length === 1 && separator.test(token)) entries.push('')
    else entries[entries.length - 1] += token
  }
  return entries.map((entry) => entry.replace(/\s+/g, ' ').trim()).filter(Boolean)
}

/** Postgres folds a name that has no quotes to lower case. */
function unquote(name: string, folds: boolean): string {
  if (/^["`[]/.test(name)) return name.slice(1, -1).replaceAll('""', '"')
  return folds ? name.toLowerCase() : name
}

const refusal = (message: string, fix: string) => new InletError({ code: 'usage', message, fix })

/** The one field that has this name, whatever its case and separators; failing that, the one whose path ends in it. */
export function matchByName(name: string, fields: { name: string; field: string }[]): string | undefined {
  const bare = (text: string) => text.toLowerCase().replace(/[^\p{L}\p{N}]/gu, '')
  const ways = [
    fields.filter((each) => each.name === name),
    fields.filter((each) => bare(each.name) === bare(name)),
    fields.filter((each) => bare(each.field.split('/').at(-1) ?? '') === bare(name)),
  ]
  const [match, ...others] = ways.find((found) => found.length > 0) ?? []
  return others.length === 0 ? match?.field : undefined
}
