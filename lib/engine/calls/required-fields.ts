import type { TableConfig } from '../../model/schema/table'
import type { RecordFormat } from '../rows/named-cells'
import { withoutPaths } from '../select/omit'
import { RecordError } from '../shape/record-error'

/** The same format, but one that rejects a record without the field of a `required` column. A null is a value. */
export function requiringFields(format: RecordFormat, table?: TableConfig): RecordFormat {
  const required = new Set(
    Object.values({ ...table?.columns, ...table?.add }).flatMap((column) =>
      typeof column === 'object' && column.required ? [column.path] : [],
    ),
  )
  if (required.size === 0) return format
  return {
    untyped: format.untyped,
    pick(record, path, original) {
      const value = format.pick(record, path, original)
      if (value !== undefined || !required.has(path)) return value
      const fix = 'Check the path, take "required" off the column, or let "maxRejected" set such records aside.'
      throw new RecordError(
        `A record has nothing at ${path}, which is required`,
        withoutPaths(record, table?.drop ?? []),
        fix,
      )
    },
  }
}
