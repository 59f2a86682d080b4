import type { Column } from '../../../engine/shape/columns'
import type { KeyPath } from '../../../model/errors'
import type { Call } from '../../../model/schema/call'
import type { ColumnConfig, ColumnType, TableConfig } from '../../../model/schema/table'
import { plainPath } from '../../../model/syntax/expression'
import { parsePath } from '../../../model/syntax/path'
import { wholeExpression } from '../../../model/syntax/template'
import type { Format, Key } from '../paths'
import { attribute, type Draft, plain, setting } from './draft'
import { keysOf, spell } from './paths'

export interface LoadedTable {
  columns: Column[]
  key: string[]
}

const TYPES: Record<ColumnType, string> = {
  bigint: 'xs:type="long"',
  numeric: 'xs:type="decimal"',
  boolean: 'xs:type="boolean"',
  timestamptz: 'xs:type="datetime"',
  timestamp: 'xs:type="datetime" other:zone="none"',
  date: 'xs:type="date"',
  text: 'xs:type="string"',
  jsonb: 'xs:type="string" other:valueFormat="aggregate"',
}
const LIST_THEM = 'List the columns under "columns", each with a path of names.'

export function writeRows(draft: Draft, { records = '/' }: Call, format: Format, call: KeyPath): void {
  const at = [...call, 'records']
  const { path = '', ...more } = typeof records === 'string' ? { path: records } : records
  for (const key of ['keyAs', 'aroundAs', 'zip']) if (key in more) draft.refuse([...at, key], `"${key}"`)
  const keys = keysOf(path, format)
  const names = (end: number) => keys?.slice(0, end).filter((key, index) => key !== '*' || index === keys.length - 1)
  const lists = (keys ?? []).flatMap((key, index) => (key === '*' && index < (keys?.length ?? 0) - 1 ? index : []))
  const paths = [...lists, Infinity].map((end) => spell(names(end), format, true))
  if (paths.includes(undefined) || lists.some((index) => index === 0 || lists.includes(index - 1)))
    draft.refuse(at, 'This "records"', 'RSD takes a path of names.')
  draft.set(format === 'json' ? 'JSONPath' : 'XPath', plain(paths.join(';')))
  draft.set('DataModel', lists.length > 0 ? 'FLATTENEDDOCUMENTS' : 'DOCUMENT')
}

/** One `<attr>` for each column. Those that Inlet infers are the ones that it has loaded so far. */
export function columnsOf(
  draft: Draft,
  table: TableConfig,
  format: Format,
  at: KeyPath,
  loaded?: LoadedTable,
): string[] {
  for (const key of ['children', 'partition', 'deleteIf']) if (key in table) draft.refuse([...at, key], `"${key}"`)
  const key = table.columns ? table.key : [...table.key, ...(loaded?.key ?? [])]
  const seen = new Set<string>()
  function attr(name: string, type: ColumnType | null | undefined, path: string | undefined, where: KeyPath): string {
    if (seen.has(name.toLowerCase()) || name !== name.trim())
      draft.refuse(where, `The column name "${name}"`, 'RSD ignores case, and spaces at the ends. Rename it.')
    if (type === 'jsonb' && (format === 'xml' || table.drop))
      draft.refuse(where, `The jsonb column ${name}, ${table.drop ? 'beside "drop"' : 'from XML'},`)
    seen.add(name.toLowerCase())
    const traits = [
      TYPES[type ?? 'text'],
      key.includes(name) && 'key="true"',
      'readonly="true"',
      path !== undefined && `other:xPath="${attribute(path)}"`,
    ]
    return `<attr name="${attribute(name)}" ${traits.filter(Boolean).join(' ')} />`
  }
  const pathOf = (name: string, keys: Key[] | undefined, where: KeyPath) =>
    (keys?.includes('*') ? undefined : spell(keys, format, false)) ??
    draft.refuse(where, `The path of the column ${name}`, LIST_THEM)

  function declared(name: string, { path, value = '', type, ...more }: ColumnConfig, where: KeyPath): string {
    for (const each of Object.keys(more)) draft.refuse([...where, each], `The "${each}" of the column ${name}`)
    const known = type ?? loaded?.columns.find((column) => column.name === name)?.type
    if (known === undefined) draft.notes.push(`${name} has no type yet, so it is a string.`)
    const [root, ...names] = (format === 'json' && plainPath(wholeExpression(value) ?? '')) || []
    if (path !== undefined || root === 'record') {
      const isRelative = format === 'json' || !path?.startsWith('/')
      return attr(
        name,
        known,
        pathOf(name, path === undefined ? names : isRelative ? keysOf(path, format) : undefined, where),
        where,
      )
    }
    if (!/^[\w ]+$/.test(name))
      draft.refuse(where, `The name of the computed column ${name}`, 'Use letters, digits and _.')
    draft.inCall.push(setting(name, draft.value(value, where)))
    return attr(name, known, undefined, where)
  }

  const named = (['columns', 'add'] as const).flatMap((under) =>
    Object.entries(table[under] ?? {}).map(([name, given]) => ({
      name,
      config: typeof given === 'string' ? { path: given } : given,
      under,
    })),
  )
  const inferred = table.columns
    ? []
    : inferredOf(draft, format, at, loaded).filter(({ name }) => !named.some((each) => each.name === name))
  if (table.drop && table.columns) draft.refuse([...at, 'drop'], '"drop"')
  return [
    ...named.map(({ name, config, under }) => declared(name, config, [...at, under, name])),
    ...inferred.map(({ name, type, field }) =>
      attr(name, type, pathOf(name, parsePath(field).steps as string[], at), at),
    ),
  ]
}

function inferredOf(draft: Draft, format: Format, at: KeyPath, loaded?: LoadedTable): Column[] {
  const columns = loaded?.columns.filter(({ field }) => field.startsWith('/')) ?? []
  if (format === 'xml') draft.refuse(at, 'A table of XML with no "columns"', LIST_THEM)
  else if (columns.length === 0)
    draft.refuse(at, 'A table whose columns are not known yet', 'Run the sync once, or list them under "columns".')
  else if (loaded?.columns.some(({ name }) => name === '_extra'))
    draft.refuse(at, 'The column _extra', 'Raise "maxColumns".')
  else if (columns.length === 1 && columns[0]?.field === '/value') draft.refuse(at, 'A table of bare values', LIST_THEM)
  else draft.notes.push('The columns are those that have been loaded so far. RSD adds none for a new field.')
  return columns
}
