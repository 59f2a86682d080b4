import { slug } from 'github-slugger'
import { entryOf, holdsAnyValue, resolved, SECTIONS, type Section, type Shape, sectionOf } from './sections'

export const REFERENCE_FILE = 'docs/reference.md'

const INTRODUCTION = `# Source file reference

<!-- Written by \`npm run reference\` from lib/model/schema. Edit the help text there. -->

A source is one YAML file: a [source](#source) has [syncs](#sync), and a sync has [calls](#call). This page lists every key, and
required ones are **bold**. An unknown key is an error, which gives the line and the nearest valid key.
A heading such as "auth: basic" stands for \`auth: { type: basic, … }\`.

| Value | Is |
|---|---|
| template | Text with [\`{{ }}\` parts](expressions.md#templates). Quote one that starts with a brace |
| templated value | Any YAML value, with a template in each of its strings |
| credential | A template that should name a [secret](secrets.md) |
| expression | A bare [expression](expressions.md#expressions), with no braces |
| path | A [path](expressions.md#paths) into a response or a record |
| list | Of statuses, paths or names, one may stand alone: \`ignore: 404\` |
| duration | \`300ms\`, \`1s\`, \`5m\`, \`2h\`, \`1d\`, or ISO 8601 |
| period | A step on the calendar, such as \`P1M\`, \`P1D\` or \`PT6H\`. Days and months follow the local clock |
`

/** The page that explains a section's keys. */
const GUIDES: Record<string, string> = {
  source: '[Connections](connections.md) and [Authentication](authentication.md)',
  sync: '[Scheduling](scheduling.md)',
  call: '[Calls](calls.md) and [Response formats](formats.md)',
  environments: '[Environments](operating.md#environments)',
  fileStorage: '[Destinations](destinations.md)',
  incremental: '[Incremental loads](incremental.md)',
  table: '[Tables](tables.md)',
  file: '[Raw files](files.md)',
}

const TYPE_NAMES: Record<string, string> = { string: 'text', integer: 'whole number', boolean: 'flag' }
const FEWEST_SHARED = 4

const code = (text: string) => `\`${text}\``
const grouped = (value: string) => (value.includes(' / ') ? `(${value})` : value)
const headingOf = ({ title, variant }: Section) => (variant ? `${title}: ${variant}` : title)
const linkTo = (section: Section, text = headingOf(section)) => `[${text}](#${slug(headingOf(section))})`
const prose = (text = '') => text.replace(/\{\{.*?\}\}|\{[\w:]+\}|\S*\w\*\S*/g, code).replaceAll('|', '\\|')

function describeValue(given: Shape): string {
  if (holdsAnyValue(given)) return given.kind === 'json' ? 'any value' : 'templated value'
  const shape = resolved(given)
  const section = shape.properties && sectionOf(shape)
  if (section) return linkTo(section, section.variant)
  if (shape.secret) return 'credential'
  if (shape.kind) return shape.kind
  if (shape.enum) return shape.enum.map(code).join(' / ')
  // What follows an enum or a list is another spelling of it: in lower case, or one item alone.
  const [usual] = shape.anyOf ?? []
  if (usual?.enum || usual?.items) return describeValue(usual)
  const choices = shape.anyOf ?? shape.oneOf
  if (choices) return [...new Set(choices.flatMap((each) => each.anyOf ?? each).map(describeValue))].join(' / ')
  if (shape.items) return `list of ${grouped(describeValue(shape.items))}`
  const entry = entryOf(shape)
  if (entry) return `map of ${grouped(describeValue(entry))}`
  // Further types are only other spellings, such as 100 for "100".
  const [type = ''] = [shape.type ?? []].flat()
  const isBounded = shape.maximum !== undefined && shape.maximum < Number.MAX_SAFE_INTEGER
  return (TYPE_NAMES[type] ?? type) + (isBounded ? `, ${shape.minimum} to ${shape.maximum}` : '')
}

function rowOf({ shape }: Section, [key, value]: [string, Shape]): string {
  const name = shape.required?.includes(key) ? `**${code(key)}**` : code(key)
  const hasDefault = typeof value.default !== 'object' && value.default !== undefined && value.default !== ''
  const meaning = prose(value.description) + (hasDefault ? ` Default: ${code(String(value.default))}.` : '')
  return `| ${name} | ${describeValue(value)} | ${meaning} |`
}

/** The rows that a section has in common with an earlier one for the same key, or with the source, are not repeated. */
function textOf(section: Section): string {
  const rowsOf = (each: Section) => each.keys.map((key) => rowOf(each, key))
  const first = SECTIONS.find(({ title }) => title === (section.title === 'connection' ? 'source' : section.title))
  const earlier = first && first !== section ? rowsOf(first) : []
  const common = section.keys.filter((key) => earlier.includes(rowOf(section, key)))
  const shared = common.length >= FEWEST_SHARED ? common : []
  const rows = section.keys.filter((key) => !shared.includes(key)).map((key) => rowOf(section, key))
  return [
    `${section.isMain ? '##' : '###'} ${headingOf(section)}`,
    section.variant && prose(section.shape.description),
    GUIDES[section.title] && `See ${GUIDES[section.title]}.`,
    rows.length > 0 && ['| Key | Value | Meaning |', '|---|---|---|', ...rows].join('\n'),
    first && shared.length > 0 && `As in ${linkTo(first)}: ${shared.map(([key]) => code(key)).join(', ')}.`,
  ]
    .filter(Boolean)
    .join('\n\n')
}

export function referencePage(): string {
  return `${INTRODUCTION}\n${SECTIONS.map(textOf).join('\n\n')}\n`
}
