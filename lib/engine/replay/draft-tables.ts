import { stringifyJson } from '../../json/stringify'
import { isObject, type Json } from '../../json/value'
import type { TablePlan } from '../../model/tables'
import { present } from '../preview'
import { type Row, valueIn } from '../shape/columns'
import { Layout } from '../shape/layout'
import type { DraftTable } from './reports'

/** Shapes a record that has no key too, so that the rows can be seen while the key is wrong. */
export class LenientLayout extends Layout {
  hasBareValues = false

  protected override checkKey(_: Row, record: Json): void {
    this.hasBareValues ||= !isObject(record)
  }
}

export interface Gathered {
  call: string
  plan?: TablePlan
  layout: LenientLayout
  rows: Row[]
}

export function presentDraft({ call, plan, layout, rows }: Gathered): DraftTable {
  const table = present({ layout, rows })
  const { columns, add } = layout.table
  // A bare value has no path into its record.
  const inferred = layout.published.map(({ field }) => !columns && field.startsWith('/') && !layout.hasBareValues)
  const fields = layout.published.map(({ name, field }, index) => {
    const written = columns?.[name] ?? add?.[name]
    if (written !== undefined) return typeof written === 'string' ? written : (written.path ?? null)
    return inferred[index] ? field : null
  })
  const keyWarnings = plan ? checkKeys(layout, rows, plan) : []
  return { ...table, call, kind: plan?.kind ?? 'unsaved', setting: plan?.path, fields, inferred, keyWarnings }
}

function checkKeys({ key, table }: Layout, rows: Row[], { write }: TablePlan): string[] {
  if (key.length === 0) return []
  const name = `"${table.key.join('", "')}"`
  const seen = new Set<string>()
  const nulls: number[] = []
  const repeated: string[] = []
  for (const [index, row] of rows.entries()) {
    const cells = key.map((at) => valueIn(row[at]))
    const text = cells.map((cell) => stringifyJson(cell)).join(', ')
    if (cells.includes(null)) nulls.push(index + 1)
    else if (seen.has(text)) repeated.push(text)
    seen.add(text)
  }
  const some = ({ length }: unknown[]) => `${length} of these ${rows.length} rows`
  const upshot = write === 'append' ? 'A run would add them all.' : 'A run would keep one row for each key.'
  return [
    nulls.length > 0 && `The key ${name} is null in ${some(nulls)}, first in row ${nulls[0]}. A run would fail there.`,
    repeated.length > 0 &&
      `The key ${name} repeats in ${some(repeated)}, such as ${repeated[0]?.slice(0, 60)}. ${upshot}`,
  ].filter((warning) => warning !== false)
}
