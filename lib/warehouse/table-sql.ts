import type { Column } from '../engine/shape/columns'
import { isColumnType, type StoredTable } from './catalog'
import { sqlTypeOf } from './evolve'
import { quote, quoteAll } from './sql'
import type { Target } from './target'

/** The pieces of SQL that publishing one table is made of. `t` is the table, and `s` a staged row. */
export class TableSql {
  readonly table: string
  readonly stage: string
  readonly names: string[]
  /** Empty under `append`, and if no record has ever come to show the key's columns. */
  readonly key: string[]
  private readonly columns: Column[]

  constructor(
    private readonly target: Target,
    private readonly stored: StoredTable | undefined,
  ) {
    const { layout, table, plan, rows } = target
    this.table = quote(table.source, table.name)
    this.stage = rows.name
    this.columns = layout.columns
    this.names = layout.columns.map(({ name }) => name)
    this.key =
      plan.write === 'append' || layout.key.some((index) => index < 0)
        ? []
        : layout.key.map((index) => this.names[index] as string)
  }

  /** A type that a user chose by hand stands. */
  typeOf(name: string): string {
    const chosen = this.stored?.types.get(name)
    return chosen === undefined || isColumnType(chosen)
      ? sqlTypeOf(this.columns[this.names.indexOf(name)] as Column)
      : chosen
  }

  staged(names: string[]): string {
    return names.map((name) => this.target.rows.valueOf(this.names.indexOf(name), this.typeOf(name))).join(', ')
  }

  of(alias: string, names: string[]): string {
    return names.map((name) => `${alias}.${quote(name)}`).join(', ')
  }

  get insert(): string {
    const list = this.names.length > 0 ? `(${quoteAll(this.names)})` : ''
    return `INSERT INTO ${this.table} AS t ${list} SELECT ${this.staged(this.names)} FROM ${this.stage} s`
  }

  get upsert(): string {
    const rest = this.names.filter((name) => !this.key.includes(name))
    const [old, fresh] = [`ROW(${this.of('t', rest)})`, `ROW(${this.of('excluded', rest)})`]
    const action =
      rest.length === 0 ? 'NOTHING' : `UPDATE SET (${quoteAll(rest)}) = ${fresh} WHERE ${old} IS DISTINCT FROM ${fresh}`
    return `${this.insert} ON CONFLICT (${quoteAll(this.key)}) DO ${action}`
  }

  /** True of a row of the table that lies in a part which this run covered. */
  get isCovered(): string {
    const { scope, covered } = this.target
    if (!covered) return 'true'
    const values = scope.map((name, index) => covered.valueOf(index, this.typeOf(name)))
    return `(${this.of('t', scope)}) IN (SELECT ${values.join(', ')} FROM ${covered.name} s)`
  }

  /** True of a row of the table whose key is staged too. */
  get isStaged(): string {
    return `EXISTS (SELECT FROM ${this.stage} s WHERE (${this.staged(this.key)}) = (${this.of('t', this.key)}))`
  }
}
