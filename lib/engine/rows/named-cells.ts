import { stringifyJson } from '../../json/stringify'
import type { Json } from '../../json/value'
import { placed } from '../../model/errors'
import type { ColumnConfig, TableConfig } from '../../model/schema/table'
import type { Locate } from '../../model/source-file'
import type { Scope } from '../expression/evaluate'
import { render } from '../expression/render'
import { type Coerce, coercerFor } from '../shape/coerce'
import type { Row } from '../shape/columns'
import type { Layout } from '../shape/layout'
import { RecordError } from '../shape/record-error'

/** How the values of records are found and typed: a reply knows. */
export interface RecordFormat {
  pick(record: Json, path: string, original?: Json): Json | undefined
  /** CSV and XML have only text, from which types are inferred. */
  readonly untyped: boolean
}

interface Named {
  name: string
  under: 'columns' | 'add'
  config: ColumnConfig
  index: number
}

/** The cells of the columns that a table defines under `columns` and `add`. */
export class NamedCells {
  readonly named: Named[]
  private coercers?: (Coerce | undefined)[]

  constructor(
    config: TableConfig,
    private readonly layout: Layout,
    private readonly locate: Locate,
  ) {
    this.named = (['columns', 'add'] as const).flatMap((under) =>
      Object.entries(config[under] ?? {}).map(([name, given]): Named => {
        const column = typeof given === 'string' ? { path: given } : given
        return { name, under, config: column, index: layout.declare(name, column.type, column.path) }
      }),
    )
  }

  /** `add` sees the whole record, so that it can derive a value from a field that is dropped. */
  async of(whole: Json, kept: Json, format: RecordFormat, scopeOf: (record: Json) => Scope): Promise<Row> {
    this.coercers ??= await Promise.all(
      this.named.map(({ config }) => config.type && coercerFor(config.type, config.format, config.timezone)),
    )
    const row: Row = []
    for (const [at, { name, under, config, index }] of this.named.entries()) {
      const record = under === 'add' ? whole : kept
      try {
        const value =
          config.path === undefined
            ? await render(config.value ?? '', scopeOf(record), 'null')
            : format.pick(record, config.path, whole)
        const coerce = this.coercers[at]
        row[index] = coerce && value != null ? coerce(value) : value
        if (row[index] !== undefined || value === undefined) continue
        const cause = `${stringifyJson(value).slice(0, 80)} does not fit the type ${config.type} of "${name}" in ${this.layout.label}`
        const otherwise = config.type?.match(/date|time/) ? 'a "format" or another "type"' : 'another "type"'
        throw new RecordError(cause, kept, `Give the column ${otherwise}, or let "maxRejected" set such records aside.`)
      } catch (error) {
        throw placed(error, this.locate(under, name))
      }
    }
    return row
  }
}
