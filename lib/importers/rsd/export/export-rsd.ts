import { findConnection, type PlacedConnection } from '../../../model/connections'
import type { Problem } from '../../../model/errors'
import type { Call } from '../../../model/schema/call'
import { type SourceFile, syncOf } from '../../../model/source-file'
import { attribute, Draft } from './draft'
import { writePaging } from './paging'
import { writeRequest } from './request'
import { columnsOf, type LoadedTable, writeRows } from './table'

export interface Exported {
  /** Present only if there are no problems. */
  rsd?: { name: string; text: string }
  problems: Problem[]
  /** What RSD leaves to whoever runs it, and reads the same rows without. */
  notes: string[]
}

const WRITTEN = 'connection url auth method path query headers json form body format paginate records table'
const SILENT = 'description as readOnly concurrency test maxIterations'
const NOTED = 'retries timeout rateLimit delay retryIf retryAfter failIf schedule after notify'
const IN_CONNECTION = ['tls', 'proxy', 'accept', 'ignore', 'ignoreIf']
const isAmong = (words: string, key: string) => words.split(' ').includes(key)

/** Whether the export needs to know what the sync has loaded, and of which table. */
export function tableToDescribe(file: SourceFile, sync: string): string | undefined {
  const table = syncOf(file, sync).calls[0]?.table
  const columns = Object.values({ ...table?.columns, ...table?.add })
  return table?.columns && columns.every((column) => typeof column === 'object' && column.type)
    ? undefined
    : table?.name
}

/** One sync as an RSD file that reads the same rows, or else every part of it that stands in the way. */
export function exportRsd(file: SourceFile, name: string, loaded?: LoadedTable): Exported {
  const sync = syncOf(file, name)
  const draft = new Draft({ ...file.source.params, ...sync.params }, file.locate)
  const [call, second] = sync.calls as [Call, Call?]
  const at = ['syncs', name, 'calls', 0]
  const connection = findConnection(file.source, call.connection) as PlacedConnection
  if (second) draft.refuse(['syncs', name, 'calls', 1], 'A second call', 'Give each call a sync of its own.')
  if (sync.state) draft.refuse(['syncs', name, 'state'], '"state"')
  for (const key of Object.keys(call))
    if (!isAmong(`${WRITTEN} ${SILENT} ${NOTED}`, key)) draft.refuse([...at, key], `"${key}"`)
  for (const key of IN_CONNECTION) if (key in connection.config) draft.refuse([...connection.path, key], `"${key}"`)
  const { table, format = 'json' } = call
  if (!table) draft.refuse(at, 'A call with no "table"')
  if (format !== 'json' && format !== 'xml')
    draft.refuse([...at, 'format'], `The format ${format}`, 'Its providers read JSON and XML.')
  if (!table || (format !== 'json' && format !== 'xml')) return { problems: draft.problems, notes: [] }

  writeRequest(draft, call, at, connection)
  writeRows(draft, call, format, at)
  const columns = columnsOf(draft, table, format, [...at, 'table'], loaded)
  writePaging(draft, call, format, at)
  if (draft.problems.length > 0) return { problems: draft.problems, notes: [] }

  const left = Object.keys({ ...connection.config, ...sync, ...call }).filter((key) => isAmong(NOTED, key))
  if (table.write && table.write !== 'replace') left.push('write')
  if (left.length > 0)
    draft.notes.push(`These belong to the job that runs the file, and are left out: ${left.join(', ')}.`)
  const inputs = [...draft.inputs].map(([input, usual]) => {
    const trait =
      usual !== undefined ? ` default="${attribute(usual)}"` : draft.params[input] === null ? '' : ' required="true"'
    return `<input name="${input}"${trait} />`
  })
  if (call.paginate?.type !== 'none') inputs.push('<input name="rows@next" desc="Used for paging. Do not set it." />')
  const description = sync.description ? ` desc="${attribute(sync.description)}"` : ''
  const get = block(`api:call op="${format}providerGet"`, [...draft.inCall, '<api:push />'])
  const lines = block('api:script xmlns:api="http://apiscript.com/ns?v1" xmlns:xs="http://www.w3.org/2001/XMLSchema"', [
    ...block(`api:info title="${attribute(table.name)}"${description} xmlns:other="http://apiscript.com/ns?v1"`, [
      ...columns,
      ...inputs,
    ]),
    ...draft.lines,
    ...block('api:script method="GET"', get),
  ])
  const fileName = `${table.name.replace(/[^\p{L}\p{N}_-]+/gu, '_')}.rsd`
  return { rsd: { name: fileName, text: `${lines.join('\n')}\n` }, problems: [], notes: draft.notes }
}

const block = (tag: string, lines: string[]) => [
  `<${tag}>`,
  ...lines.map((line) => `  ${line}`),
  `</${tag.split(' ')[0]}>`,
]
