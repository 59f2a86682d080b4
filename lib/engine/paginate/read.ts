import { textOf } from '../../json/stringify'
import type { Json } from '../../json/value'
import type { Reading } from '../../model/schema/paginate'
import { plainPath } from '../../model/syntax/expression'
import { pointerOf } from '../../model/syntax/path'
import { wholeExpression } from '../../model/syntax/template'
import type { Reply } from '../decode/reply'
import type { Scope } from '../expression/evaluate'
import { render } from '../expression/render'
import { select } from '../select/select'

export async function readFrom(reading: Reading, reply: Reply, lastRecord: Json | undefined, scope: Scope) {
  if (typeof reading === 'string') return single(reply.select(reading))
  if ('lastRecord' in reading && reading.lastRecord !== undefined)
    return lastRecord === undefined ? undefined : reply.pick(lastRecord, reading.lastRecord)
  if (reading.header === undefined) return compute(reading.value ?? '', { ...scope, response: reply.forScope })
  const header = reply.header(reading.header)
  return header === 'null' ? null : header
}

/** A mistyped name is missing, as it is in a path. As null, it would end the walk at the first page. */
async function compute(template: string, scope: Scope): Promise<Json | undefined> {
  const value = await render(template, scope, 'null')
  const keys = value === null && plainPath(wholeExpression(template) ?? '')
  return keys ? select(scope, pointerOf(keys)) : value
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
