import { stringifyJson } from '../../json/stringify'
import type { Json } from '../../json/value'
import { InletError } from '../../model/errors'

/** An error about one record. Whoever has the masker adds an excerpt of it. */
export class RecordError extends InletError {
  readonly record: string
  constructor(message: string, record: Json, fix: string) {
    super({ code: 'table', message, fix })
    this.record = stringifyJson(record)
  }
}
