import type { Column } from '../engine/shape/columns'
import { RANK_NUMBER, RANK_TEXT } from '../engine/shape/own-columns'
import { isColumnType, type StoredTable } from './catalog'
import { sqlTypeOf } from './evolve'
import { quote, quoteAll } from './sql'
import type { Target } from './target'

/** The pieces of SQL that publishing one table is made of. `t` is the table, and `s` a staged row. */
export class TableSql {
  readonly table: string
  readonly stage: string
  /** The columns that are published. */
  readonly names: string[]
  /** What identifies a record. Empty if no record has ever come to show the key's columns. */
  readonly recordKey: string[]
  /** What identifies a row: nothing under `append`, and its partition too where each is replaced by itself. */
  readonly key: string[]

  constructor(
    readonly target: Target,
    private readonly stored: StoredTable | undefined,
  ) {
    const { layout, table, plan, rows } = target
    this.table = quote(table.source, table.name)
    this.stage = rows.name
    this.names = layout.published.map(({ name }) => name)
    this.recordKey = layout.key.some((index) => index < 0)
      ? []
      : layout.key.map((index) => (layout.columns[index] as Column).name)
    const partition = plan.write === 'replace' ? plan.partition : []
    this.key =
      plan.write === 'append' || this.recordKey.length === 0 ? [] : [...new Set([...partition, ...this.recordKey])]
  }

  has(name: string): boolean {
    return this.target.layout.indexOf(name) >= 0
  }

  /** A type that a user chose by hand stands. */
  typeOf(name: string): string {
    const { layout } = this.target
    const chosen = this.stored?.types.get(name)
    return chosen === undefined || isColumnType(chosen)
      ? sqlTypeOf(layout.columns[layout.indexOf(name)] as Column)
      : chosen
  }

  staged(...names: string[]): string {
    const { rows, layout } = this.target
    return names.map((name) => rows.valueOf(layout.indexOf(name), this.typeOf(name))).join(', ')
  }

  of(alias: string, names: string[]): string {
    return names.map((name) => `${alias}.${quote(name)}`).join(', ')
  }

  insert(values = this.staged(...this.names)): string {
    const list = this.names.length > 0 ? `(${quoteAll(this.names)})` : ''
    return `INSERT INTO ${this.table} AS t ${list} SELECT ${values} FROM ${this.stage} s`
  }

  /** Of the staged rows with one key, the winner comes first. */
  get bestFirst(): string {
    const rank = this.has(RANK_NUMBER)
      ? `${this.staged(RANK_NUMBER)} DESC NULLS LAST, ${this.staged(RANK_TEXT)} COLLATE "C" DESC NULLS LAST, `
      : ''
    return `${rank}s.seq DESC`
  }

  get sameKey(): string {
    return `(${this.staged(...this.key)}) = (${this.of('t', this.key)})`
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
    return `EXISTS (SELECT FROM ${this.stage} s WHERE ${this.sameKey})`
  }
}
