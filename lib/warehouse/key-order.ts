import type { Row } from '../engine/shape/columns'

/** Most APIs list records in the order of their ids. That proves that none came twice, with no need to sort them. */
export class KeyOrder {
  private last?: number | string
  private rises = 0
  private falls = 0

  note(cell: Row[number]): void {
    const { last } = this
    const isNumberAsText = typeof cell === 'string' && cell.length < 16 && String(Number(cell)) === cell
    const value = isNumberAsText ? Number(cell) : cell
    this.last = typeof value === 'number' || typeof value === 'string' ? value : undefined
    if (last === undefined || this.last === undefined || typeof last !== typeof value) return
    if (this.last > last) this.rises++
    else if (this.last < last) this.falls++
  }

  /** Whether it saw all these rows, and their values differ as this SQL type too. */
  provesDistinct(rows: number, type: string): boolean {
    const keepsApart = type === 'text' || (typeof this.last === 'number' && (type === 'bigint' || type === 'numeric'))
    return keepsApart && Math.max(this.rises, this.falls) === rows - 1
  }
}
