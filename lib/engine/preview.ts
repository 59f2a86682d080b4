import { stringifyJson, textOf } from '../json/stringify'
import { type SourceFile, syncOf } from '../model/source-file'
import { planTables } from '../model/tables'
import { Context, type Inputs } from './context'
import type { Preview, PreviewTable } from './reports'
import { runCalls } from './run-calls'
import { type Row, valueIn } from './shape/columns'
import { Layout } from './shape/layout'
import type { Sink } from './sink'

export interface PreviewLimits {
  /** For each table. */
  rows?: number
  /** For each call. */
  requests?: number
}

/** Runs a sync with the real engine, but into memory, and only as far as the limits. It writes nothing. */
export async function previewSync(
  file: SourceFile,
  syncName: string,
  inputs: Inputs,
  limits: PreviewLimits = {},
): Promise<Preview> {
  const { rows: mostRows = 100, requests: mostRequests = 20 } = limits
  const context = new Context(file, { sync: syncName }, inputs, true)
  const tables = new Map<string, { layout: Layout; rows: Row[] }>()
  for (const { config: table } of planTables(syncOf(file, syncName))) {
    tables.set(table.name, { layout: new Layout(table, `${file.source.name}.${table.name}`), rows: [] })
  }
  const tableOf = (name: string) => tables.get(name) as { layout: Layout; rows: Row[] }
  let truncated = false
  const sink: Sink = {
    layoutOf: (name) => tableOf(name).layout,
    async write(layout, rows) {
      const kept = tableOf(layout.table.name).rows
      truncated ||= kept.length + rows.length > mostRows
      kept.push(...rows.slice(0, mostRows - kept.length))
    },
    wantsMore(table, pages) {
      const withinLimits = pages < mostRequests && context.tally.requests < 3 * mostRequests
      const wanted = withinLimits && (table === undefined || tableOf(table).rows.length < mostRows)
      truncated ||= !wanted
      return wanted
    },
  }
  return context.guard(async () => {
    await runCalls(context, syncName, sink)
    return { ...context.tally.outcome(), tables: [...tables.values()].map(present), truncated }
  })
}

export function present({ layout, rows }: { layout: Layout; rows: Row[] }): PreviewTable {
  layout.finish()
  const shown = layout.columns.flatMap((column, index) => (column.hidden ? [] : [{ ...column, index }]))
  return {
    name: layout.table.name,
    columns: shown.map(({ name, type, index }) => ({ name, type: type ?? 'text', key: layout.key.includes(index) })),
    rows: rows.map((row) =>
      shown.map(({ type, index }) => {
        const cell = valueIn(row[index])
        return cell === null ? null : type === 'jsonb' ? stringifyJson(cell) : textOf(cell)
      }),
    ),
  }
}
