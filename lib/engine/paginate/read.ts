import { textOf } from '../../json/stringify'
import type { Json } from '../../json/value'
import type { Reading } from '../../model/schema/paginate'
import type { Reply } from '../decode/reply'
import type { Scope } from '../expression/evaluate'
import { render } from '../expression/render'
import { select } from '../select/select'

export async function readFrom(reading: Reading, reply: Reply, lastRecord: Json | undefined, scope: Scope) {
  if (typeof reading === 'string') return single(reply.select(reading))
  if ('lastRecord' in reading && reading.lastRecord !== undefined) return select(lastRecord, reading.lastRecord)
  if (reading.header === undefined) return render(reading.value ?? '', { ...scope, response: reply.forScope }, 'null')
  const header = reply.header(reading.header)
  return header === 'null' ? null : header
}

/** A filter such as `$.links[?(@.rel == 'next')].href` gives a list of one, or of none. */
function single(value: Json | undefined): Json | undefined {
  return Array.isArray(value) && value.length <= 1 ? (value[0] ?? null) : value
}

export function describeReading(reading: Reading): string {
  return typeof reading === 'string' ? reading : Object.entries(reading).flat().join(' ')
}

export function asFlag(value: Json | undefined): boolean | undefined {
  return value === undefined ? undefined : !/^(false|0|no|n|null|)$/i.test(textOf(value))
}

export function asCount(value: Json | undefined): number | undefined {
  return value != null && /^\d+(\.0+)?$/.test(textOf(value)) ? Number(value) : undefined
}

/** 0 is a cursor. */
export function isBlank(value: Json | undefined): value is undefined | null | false | '' {
  return value == null || value === false || value === ''
}
