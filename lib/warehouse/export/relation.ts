import { InletError } from '../../model/errors'
import { suggest } from '../../model/nearest'
import { type Queryable, quote } from '../sql'

export interface Field {
  name: string
  /** Postgres's own short name, such as int8. */
  type: string
}

/** Any table or view, whoever made it. */
export interface Relation {
  /** Quoted, for SQL. */
  table: string
  fields: Field[]
  /** An ORDER BY clause, if it has a primary key. */
  order: string
}

export async function describeRelation(db: Queryable, schema: string, name: string): Promise<Relation> {
  const table = quote(schema, name)
  const { rows } = await db.query<Field & { place: number | null }>(
    `SELECT attname AS name, typname AS type, array_position(conkey, attnum) AS place
     FROM pg_attribute JOIN pg_type t ON t.oid = atttypid LEFT JOIN pg_constraint ON conrelid = attrelid AND contype = 'p'
     WHERE attrelid = $1::regclass AND attnum > 0 AND NOT attisdropped ORDER BY attnum`,
    [table],
  )
  const key = rows.filter(({ place }) => place !== null).sort((a, b) => Number(a.place) - Number(b.place))
  // Qualified, or a cell that is selected as text under its column's name would decide the order.
  const order = key.length > 0 ? `ORDER BY ${key.map((field) => `t.${quote(field.name)}`).join(', ')}` : ''
  return { table, fields: rows.map(({ name, type }) => ({ name, type })), order }
}

/** Looks `SCHEMA.TABLE` up whole, since either part may hold a dot. */
export async function findRelation(db: Queryable, label: string): Promise<{ schema: string; name: string }> {
  const { rows } = await db.query<{ schema: string; name: string }>(
    `SELECT nspname AS schema, relname AS name FROM pg_class JOIN pg_namespace n ON n.oid = relnamespace
     WHERE relkind IN ('r', 'p', 'v', 'm', 'f') AND nspname !~ '^(_inlet|pg_|information_schema$)' ORDER BY 1, 2`,
  )
  const labels = rows.map(({ schema, name }) => `${schema}.${name}`)
  const found = rows[labels.indexOf(label)]
  if (found) return found
  const fix = labels.length > 0 ? suggest(label, labels) : 'Run the sync that loads it.'
  throw new InletError({
    code: 'usage',
    message: `There is no table ${label}.`,
    fix: `${fix} For a source with a destination of its own, add --source FILE.`,
  })
}
