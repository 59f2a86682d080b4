import { type Queryable, quote } from '../sql'
import type { Field } from './relation'

/** The most that Hive, Spark and DuckDB read. */
export const PRECISION = 38

/** A numeric column has the most digits that any of its values has before the point, and after. */
export interface MeasuredField extends Field {
  digits?: [whole: number, scale: number]
}

/** Undefined if no decimal holds every value, so that the column must be text. */
export function scaleOf({ digits }: MeasuredField): number | undefined {
  return digits && digits[0] + digits[1] <= PRECISION ? digits[1] : undefined
}

/** Widens the numeric fields until they also hold the rows of `from`, which is a table as `t` and perhaps a condition. */
export async function measure(
  db: Queryable,
  fields: MeasuredField[],
  from: string,
  values: string[] = [],
): Promise<MeasuredField[]> {
  const numeric = fields.filter(({ type }) => type === 'numeric')
  if (numeric.length === 0) return fields
  // NaN and the infinities sort above every number, and have no scale.
  const measures = numeric
    .map(({ name }) => `t.${quote(name)}`)
    .map((cell) => `ARRAY[trunc(max(abs(${cell})))::text, max(scale(${cell}))::text]`)
  const { rows } = await db.query<(string | null)[][]>({
    text: `SELECT ${measures.join(', ')} FROM ${from}`,
    values,
    rowMode: 'array',
  })
  return fields.map((field) => {
    if (field.type !== 'numeric') return field
    const [largest, scale] = rows[0]?.[numeric.indexOf(field)] ?? []
    const whole = /\D/.test(largest ?? '') ? PRECISION + 1 : (largest ?? '').replace(/^0/, '').length
    const [wholeBefore, scaleBefore] = field.digits ?? [0, 0]
    return { ...field, digits: [Math.max(whole, wholeBefore), Math.max(Number(scale ?? 0), scaleBefore)] }
  })
}

/** A number's digits with the point moved `scale` places to the right. It throws rather than round. */
export function unscaled(text: string, scale: number): bigint {
  const [whole = '', fraction = ''] = text.split('.')
  if (fraction.length > scale || whole.replace(/^-?0?/, '').length + scale > PRECISION)
    throw new Error(`${text} does not fit a decimal with ${scale} places`)
  return BigInt(whole + fraction.padEnd(scale, '0'))
}
