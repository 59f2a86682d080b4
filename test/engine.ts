import { stringify } from 'yaml'
import { Context, type Inputs } from '../lib/engine/context'
import { runCalls } from '../lib/engine/run-calls'
import type { Row } from '../lib/engine/shape/columns'
import { Layout } from '../lib/engine/shape/layout'
import { textOf } from '../lib/json/stringify'
import { parseSource } from '../lib/model/parse'
import { type SourceFile, syncOf } from '../lib/model/source-file'
import { planTables } from '../lib/model/tables'
import { memoryCommons } from './commons'

/** The source `shop` with the one sync `main`. `sync` in the settings holds that sync's other keys. */
export function sourceOf(
  url: string,
  calls: object | object[],
  settings: { sync?: object; [key: string]: unknown } = {},
) {
  const { sync, ...connection } = settings
  const source = { name: 'shop', url, ...connection, syncs: { main: { ...sync, calls: [calls].flat() } } }
  return parseSource(stringify(source), 'shop.yaml')
}

/** Runs the sync `main` in full with no database, and gives each table's rows as objects of text. */
export async function runInMemory(file: SourceFile, inputs: Partial<Inputs> = {}) {
  const context = new Context(file, { sync: 'main' }, { secrets: {}, commons: memoryCommons(), ...inputs })
  const layouts = new Map(
    planTables(syncOf(file, 'main')).map(({ config: table }) => [table.name, new Layout(table, `shop.${table.name}`)]),
  )
  const tables: Record<string, Record<string, string | null>[]> = Object.fromEntries(
    [...layouts.keys()].map((name) => [name, []]),
  )
  const write = async ({ table, columns }: Layout, rows: Row[]) => {
    for (const row of rows) {
      tables[table.name]?.push(
        Object.fromEntries(
          columns.flatMap(({ name, hidden }, index) =>
            hidden ? [] : [[name, row[index] == null ? null : textOf(row[index])]],
          ),
        ),
      )
    }
  }
  await context.guard(() => runCalls(context, 'main', { layoutOf: (name) => layouts.get(name) as Layout, write }))
  return { tables, ...context.tally.outcome() }
}
