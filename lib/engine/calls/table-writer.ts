import { stringifyJson } from '../../json/stringify'
import type { Json } from '../../json/value'
import { InletError, placed } from '../../model/errors'
import type { ColumnConfig } from '../../model/schema/table'
import type { Locate } from '../../model/source-file'
import { parentColumnOf, type TablePlan } from '../../model/tables'
import type { Context } from '../context'
import type { Scope } from '../expression/evaluate'
import { render } from '../expression/render'
import { withoutPaths } from '../select/omit'
import { type Coerce, coercerFor } from '../shape/coerce'
import type { Row } from '../shape/columns'
import type { Layout } from '../shape/layout'
import { RecordError } from '../shape/record-error'
import type { Sink } from '../sink'
import type { Output } from './lanes'

/** How the values of records are found and typed: a reply knows. */
export interface RecordFormat {
  pick(record: Json, path: string): Json | undefined
  /** CSV and XML have only text, from which types are inferred. */
  readonly untyped: boolean
}

/** A record's row, known once it has been shaped. Rows are shaped in order, so a parent's comes before its children's. */
export interface RowSlot {
  layout?: Layout
  row?: Row
}

interface Named {
  name: string
  config: ColumnConfig
  index: number
  /** `add` sees the whole record, so that it can derive a value from a field that is dropped. */
  seesDropped: boolean
}

/** Turns the records of one call into the rows of one table. */
export class TableWriter {
  private readonly layout: Layout
  private readonly named: Named[]
  private readonly parentColumns: number[]
  private coercers?: (Coerce | undefined)[]

  constructor(
    private readonly plan: TablePlan,
    private readonly sink: Sink,
    private readonly context: Context,
    private readonly locate: Locate,
  ) {
    const { config, parent } = plan
    const layout = sink.layoutOf(config.name)
    this.layout = layout
    this.parentColumns = parent?.config.key.map((name) => layout.declare(parentColumnOf(name))) ?? []
    const declare = (columns: TablePlan['config']['add'], seesDropped: boolean) =>
      Object.entries(columns ?? {}).map(([name, given]): Named => {
        const column = typeof given === 'string' ? { path: given } : given
        return { name, config: column, index: layout.declare(name, column.type, column.path), seesDropped }
      })
    this.named = [...declare(config.columns, false), ...declare(config.add, true)]
    layout.keepWhole(config.keepJson ?? [])
  }

  /** Evaluates now what depends on the scope. The rows are shaped when the output's turn comes. */
  async prepare(
    records: Json[],
    format: RecordFormat,
    scopeOf: (record: Json) => Scope,
    bytes: number,
    parent?: RowSlot,
    slots?: RowSlot[],
  ): Promise<Output> {
    const { drop, columns } = this.plan.config
    const kept = drop ? records.map((record) => withoutPaths(record, drop)) : records
    const starts: Row[] = []
    if (this.named.length > 0) {
      this.coercers ??= await Promise.all(
        this.named.map(({ config }) => config.type && coercerFor(config.type, config.format, config.timezone)),
      )
      for (const [index, record] of records.entries())
        starts.push(await this.namedCells(record, kept[index] ?? null, format, scopeOf))
    }
    const deliver = async () => {
      const { layout } = this
      const parentKey = this.keyOf(parent)
      const startOf = (index: number) => {
        const row = starts[index] ?? []
        for (const [at, column] of this.parentColumns.entries()) row[column] = parentKey[at]
        return row
      }
      try {
        const rows = layout.shape(kept, {
          startOf: this.named.length + parentKey.length > 0 ? startOf : undefined,
          infer: !columns,
          untyped: format.untyped,
        })
        slots?.forEach((slot, index) => void Object.assign(slot, { layout, row: rows[index] }))
        this.context.tally.rows += rows.length
        await this.sink.write(layout, rows)
      } catch (error) {
        throw this.explain(error)
      }
    }
    return { bytes, deliver }
  }

  /** Says that a parent was visited, so that its old rows go even if it now has none. */
  visit(parent: RowSlot | undefined): Output | undefined {
    if (!this.plan.followsParent) return undefined
    return { bytes: 0, deliver: () => this.sink.cover?.(this.plan.config.name, this.keyOf(parent)) }
  }

  private keyOf(parent: RowSlot | undefined): Json[] {
    const { layout, row } = parent ?? {}
    if (!layout || !row || this.parentColumns.length === 0) return []
    return layout.key.map((column, at) => {
      this.layout.follow(this.parentColumns[at] as number, layout, column)
      return row[column] ?? null
    })
  }

  private async namedCells(
    whole: Json,
    kept: Json,
    format: RecordFormat,
    scopeOf: (record: Json) => Scope,
  ): Promise<Row> {
    const row: Row = []
    for (const [at, { name, config, index, seesDropped }] of this.named.entries()) {
      const record = seesDropped ? whole : kept
      try {
        const value =
          config.path === undefined
            ? await render(config.value ?? '', scopeOf(record), 'null')
            : format.pick(record, config.path)
        const coerce = this.coercers?.[at]
        row[index] = coerce && value != null ? coerce(value) : value
        if (row[index] !== undefined || value === undefined) continue
        const cause = `${stringifyJson(value).slice(0, 80)} does not fit the type ${config.type} of "${name}" in ${this.layout.label}`
        throw new RecordError(
          cause,
          kept,
          config.type?.match(/date|time/)
            ? 'Give the column a "format", or another "type".'
            : 'Give the column another "type".',
        )
      } catch (error) {
        throw this.explain(error, seesDropped ? 'add' : 'columns', name)
      }
    }
    return row
  }

  private explain(error: unknown, ...keys: string[]): unknown {
    if (!(error instanceof RecordError)) return placed(error, this.locate(...keys))
    const message = `${error.message}: ${this.context.masker.excerpt(error.record)}`
    return new InletError({ code: error.code, message, fix: error.fix, place: this.locate(...keys) })
  }
}
