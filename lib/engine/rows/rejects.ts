import { parseJson } from '../../json/parse'
import type { TableConfig } from '../../model/schema/table'
import { rejectsTableOf } from '../../model/tables'
import type { Context } from '../context'
import type { Layout } from '../shape/layout'
import type { RecordError } from '../shape/record-error'
import type { Sink } from '../sink'

/** Keeps the records that do not fit a declared type or lack a required field, with the reason, up to the table's limit. */
export class Rejects {
  private readonly layout: Layout
  private readonly columns: number[]

  constructor(
    private readonly config: TableConfig,
    private readonly sink: Sink,
    private readonly context: Context,
  ) {
    this.layout = sink.layoutOf(rejectsTableOf(config.name))
    this.columns = [
      this.layout.declare('rejected_at', 'timestamptz'),
      this.layout.declare('reason', 'text'),
      this.layout.declare('record', 'jsonb'),
    ]
  }

  async keep(error: RecordError): Promise<void> {
    const { layout, config, context } = this
    if (layout.rows >= config.maxRejected) {
      error.message = `More than ${config.maxRejected} records were rejected. The last: ${error.message}`
      error.fix = 'Change the column\'s "type" or "required", or raise "maxRejected".'
      throw error
    }
    const values = [
      new Date().toISOString(),
      context.masker.mask(error.message),
      context.masker.maskAll(parseJson(error.record)),
    ]
    const startOf = () => Object.assign([], Object.fromEntries(this.columns.map((column, at) => [column, values[at]])))
    await this.sink.write(layout, layout.shape([{}], { startOf, infer: false }))
    context.tally.warn(
      `Some records do not fit a declared type, or lack a required field. They are in ${layout.label}, with the reason.`,
    )
  }
}
