import type pg from 'pg'
import { Layout } from '../engine/shape/layout'
import type { Json } from '../json/value'
import type { Place } from '../model/errors'
import { scopeColumnsOf, type TablePlan } from '../model/tables'
import { labelOf, type StoredTable, type TableName } from './catalog'
import { Stage } from './stage'

/** One table of a run, with its staged rows. */
export class Target {
  readonly layout: Layout
  readonly rows: Stage
  /** For a table that is replaced in parts: the values of `scope` for each part that this run covered. */
  readonly covered?: Stage
  readonly scope: string[]
  /** The tables whose rows go when their parent row in this one does. */
  readonly followers: Target[] = []

  constructor(
    readonly table: TableName,
    readonly plan: TablePlan,
    readonly place: Place,
    stored: StoredTable | undefined,
    pool: pg.Pool,
    stageName: string,
  ) {
    this.layout = new Layout(plan.config, labelOf(table), stored?.columns, [...(stored?.types.keys() ?? [])])
    this.rows = new Stage(pool, stageName, this.layout)
    this.scope = scopeColumnsOf(plan)
    if (this.scope.length === 0) return
    const columns = this.scope.map((name) => ({ name, field: name, type: 'text' as const }))
    this.covered = new Stage(pool, `${stageName}_covered`, { columns })
  }

  get stages(): Stage[] {
    return this.covered ? [this.rows, this.covered] : [this.rows]
  }

  async cover(values: Json[]): Promise<void> {
    await this.covered?.write([values])
  }

  async finish(): Promise<void> {
    this.layout.finish()
    await this.covered?.write([])
    for (const stage of this.stages) await stage.finish()
  }
}
