import type pg from 'pg'
import type { Column, Row } from '../engine/shape/columns'
import { Layout } from '../engine/shape/layout'
import { OWNER } from '../engine/shape/own-columns'
import type { Json } from '../json/value'
import type { Place } from '../model/errors'
import { scopeColumnsOf, type TablePlan } from '../model/tables'
import { labelOf, type StoredTable, type TableName } from './catalog'
import type { Change } from './evolve'
import { KeyOrder } from './key-order'
import { planRenames } from './rename-columns'
import { Stage } from './stage'

/** One table of a run, with its staged rows. */
export class Target {
  readonly layout: Layout
  readonly rows: Stage
  /** That of the key's last column, since those before it are mostly a parent's. */
  readonly keyOrder = new KeyOrder()
  /** The new names of stored columns, by their old ones. */
  readonly renames: Map<string, string>
  /** For a table that is replaced in parts: the values of `scope` for each part that this run covered. */
  readonly covered?: Stage
  readonly scope: string[]
  /** The tables all of whose rows belong to a row of this one. */
  readonly children: Target[] = []
  /** Staged rows that were taken out because their parent's row was. */
  droppedRows = 0
  /** Columns that were added just ahead of publishing. */
  addedEarly: Change[] = []
  /** Set if no call that loads it was made, so that this run knows nothing of its rows. */
  isLeft = false
  /** Set if its call starts from nothing again, while its rows stay. */
  isReloaded = false

  constructor(
    readonly table: TableName,
    readonly plan: TablePlan,
    readonly place: Place,
    /** Whether its old rows go, whatever its write mode. */
    readonly rebuilds: boolean,
    private readonly stored: StoredTable | undefined,
    pool: pg.Pool,
    stageName: string,
    /** Those of the attempt that this one carries on. */
    columns?: Column[],
    parent?: Target,
  ) {
    this.renames = planRenames(this, stored, parent)
    const nameNow = (name: string) => this.renames.get(name) ?? name
    const known = columns ?? stored?.columns.map((column) => ({ ...column, name: nameNow(column.name) }))
    this.layout = new Layout(plan.config, labelOf(table), known, [...(stored?.types.keys() ?? [])].map(nameNow))
    this.rows = new Stage(pool, stageName, this.layout, plan.write === 'patch')
    this.scope = scopeColumnsOf(plan)
    if (this.scope.length === 0) return
    const parts = [...this.scope, OWNER].map((name) => ({ name, field: name, type: 'text' as const }))
    this.covered = new Stage(pool, `${stageName}_covered`, { columns: parts })
  }

  get isNew(): boolean {
    return this.stored === undefined
  }

  get mayNeedColumns(): boolean {
    // A rename locks the table anyway, and until then its column would seem to be missing.
    return this.renames.size === 0 && this.layout.published.some(({ name }) => this.stored?.types.has(name) === false)
  }

  get stages(): Stage[] {
    return this.covered ? [this.rows, this.covered] : [this.rows]
  }

  write(rows: Row[]): Promise<void> {
    const column = this.layout.key.at(-1)
    if (column !== undefined) for (const row of rows) this.keyOrder.note(row[column])
    return this.rows.write(rows)
  }

  async cover(values: Json[], owner?: number): Promise<void> {
    const { layout, scope } = this
    // A part with no rows has shown its column no value, and must still be comparable with it.
    for (const [at, value] of values.entries())
      if (value !== null) layout.admit(layout.columns[layout.indexOf(scope[at] ?? '')] as Column, value, false)
    await this.covered?.write([[...values, owner]])
  }

  async finish(): Promise<void> {
    this.layout.finish()
    for (const stage of this.stages) await stage.finish()
  }
}
