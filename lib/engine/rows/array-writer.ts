import { type Json, listOf } from '../../json/value'
import type { TablePlan } from '../../model/tables'
import type { Row } from '../shape/columns'
import type { Layout } from '../shape/layout'
import { INDEX } from '../shape/own-columns'
import type { Sink } from '../sink'
import { Lineage, type RowSlot } from './lineage'

/** Loads an array inside each record as a table of its own. */
export class ArrayWriter {
  private readonly layout: Layout
  private readonly lineage: Lineage
  private readonly indexColumn: number

  constructor(
    private readonly plan: TablePlan,
    readonly path: string,
    private readonly sink: Sink,
  ) {
    this.layout = sink.layoutOf(plan.config.name)
    this.lineage = new Lineage(plan, this.layout)
    this.indexColumn = this.layout.declare(INDEX, 'bigint')
  }

  /** `arrays` has each parent's items, or undefined where its record has no such field. */
  async write(arrays: (Json | undefined)[], parents: RowSlot[], untyped: boolean): Promise<number> {
    const { plan, layout, sink } = this
    const items: Json[] = []
    const starts: Row[] = []
    for (const [at, array] of arrays.entries()) {
      const parent = parents[at]
      if (array === undefined && plan.parent?.write === 'patch') continue
      if (plan.followsParent) await sink.cover?.(plan.config.name, this.lineage.keyOf(parent), parent?.number)
      const shared: Row = []
      this.lineage.fill(shared, parent)
      for (const [index, item] of listOf(array).entries()) {
        const start = shared.slice()
        start[this.indexColumn] = index
        starts.push(start)
        // A null item keeps its place, as a row with no values.
        items.push(item ?? {})
      }
    }
    await sink.write(layout, layout.shape(items, { startOf: (index) => starts[index] as Row, untyped }))
    return items.length
  }
}
