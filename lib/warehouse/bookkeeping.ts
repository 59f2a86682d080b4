// Inlet's own tables in a destination. They live beside the rows so that one transaction commits both.
import type pg from 'pg'
import { InletError } from '../model/errors'
import { inTransaction, type Queryable, sqlStateOf } from './sql'

/** Applied in order, each once. A released step is never edited. */
const STEPS = [
  `CREATE TABLE _inlet.syncs (
     id bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
     source text NOT NULL,
     sync text NOT NULL,
     attempt text,
     host text,
     pid integer,
     heartbeat_at timestamptz,
     UNIQUE (source, sync)
   );
   CREATE TABLE _inlet.tables (
     source text NOT NULL,
     name text NOT NULL,
     sync text NOT NULL,
     relation regclass NOT NULL,
     columns json NOT NULL,
     key text[] NOT NULL,
     loaded_at timestamptz NOT NULL,
     PRIMARY KEY (source, name)
   )`,
  `CREATE TABLE _inlet.tokens (id text PRIMARY KEY, ciphertext text, locked_by text, locked_until timestamptz);
   CREATE UNLOGGED TABLE _inlet.rate_slots (id text NOT NULL, free_at timestamptz NOT NULL);
   CREATE INDEX ON _inlet.rate_slots (id, free_at)`,
  'ALTER TABLE _inlet.syncs ADD state text',
  `ALTER TABLE _inlet.syncs ADD uid uuid NOT NULL DEFAULT gen_random_uuid();
   CREATE TABLE _inlet.files (
     id bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
     source text NOT NULL,
     sync text NOT NULL,
     run text NOT NULL,
     folder text,
     name text NOT NULL,
     size bigint NOT NULL,
     content_type text NOT NULL,
     url text NOT NULL,
     kept_at timestamptz NOT NULL DEFAULT now(),
     staged text
   );
   CREATE INDEX ON _inlet.files (source, id);
   CREATE INDEX ON _inlet.files (name);
   CREATE INDEX ON _inlet.files (run) WHERE staged IS NOT NULL`,
  `CREATE TABLE _inlet.positions (
     sync_id bigint NOT NULL REFERENCES _inlet.syncs ON DELETE CASCADE,
     id text NOT NULL,
     call text NOT NULL,
     scope text NOT NULL,
     value text NOT NULL,
     PRIMARY KEY (sync_id, id)
   );
   ALTER TABLE _inlet.syncs ADD checkpoint text`,
  `ALTER TABLE _inlet.files ADD copied_to text;
   CREATE TABLE _inlet.mirrors (
     relation regclass PRIMARY KEY,
     partition text[] NOT NULL,
     layout text
   );
   CREATE TABLE _inlet.outbox (
     relation regclass NOT NULL REFERENCES _inlet.mirrors ON DELETE CASCADE,
     part text[] NOT NULL,
     stamp uuid NOT NULL DEFAULT gen_random_uuid(),
     PRIMARY KEY (relation, part)
   );
   CREATE FUNCTION _inlet.note_change() RETURNS trigger LANGUAGE plpgsql SECURITY DEFINER
   SET search_path = pg_catalog, pg_temp SET timezone = 'UTC' SET datestyle = 'ISO' AS $$
   DECLARE
     cells text;
     changed text;
   BEGIN
     SELECT array_to_string(ARRAY(SELECT format('coalesce(%I::text, %L)', name, '') FROM unnest(m.partition) name), ', ')
       INTO cells FROM _inlet.mirrors m WHERE relation = TG_RELID;
     IF NOT FOUND THEN RETURN NULL; END IF;
     IF TG_OP = 'TRUNCATE' THEN RAISE undefined_column; END IF;
     FOREACH changed IN ARRAY CASE TG_OP WHEN 'INSERT' THEN '{added}' WHEN 'DELETE' THEN '{removed}' ELSE '{added,removed}' END::text[] LOOP
       EXECUTE format('INSERT INTO _inlet.outbox SELECT DISTINCT $1, ARRAY[%s]::text[] FROM %I
                       ON CONFLICT (relation, part) DO UPDATE SET stamp = excluded.stamp', cells, changed) USING TG_RELID;
     END LOOP;
     RETURN NULL;
   EXCEPTION WHEN undefined_column THEN
     INSERT INTO _inlet.outbox VALUES (TG_RELID, '{}') ON CONFLICT ON CONSTRAINT outbox_pkey DO UPDATE SET stamp = excluded.stamp;
     RETURN NULL;
   END $$`,
  `CREATE TABLE _inlet.published (
     run text PRIMARY KEY,
     source text NOT NULL,
     sync text NOT NULL,
     tables json NOT NULL,
     at timestamptz NOT NULL DEFAULT now()
   );
   CREATE INDEX ON _inlet.published (source, sync, at)`,
]

const UNDEFINED_TABLE = '42P01'

export async function hasBookkeeping(db: Queryable): Promise<boolean> {
  return (await versionOf(db)) > 0
}

export async function prepareBookkeeping(pool: pg.Pool): Promise<void> {
  if ((await versionOf(pool)) === STEPS.length) return
  await inTransaction(pool, async (client) => {
    await lockDefinitions(client, '_inlet')
    await createSchema(client, '_inlet')
    await client.query('CREATE TABLE IF NOT EXISTS _inlet.version (steps integer NOT NULL)')
    for (const step of STEPS.slice(await versionOf(client))) await client.query(step)
    await client.query(`DELETE FROM _inlet.version; INSERT INTO _inlet.version VALUES (${STEPS.length})`)
  })
}

/** IF NOT EXISTS is no guard against another transaction that is creating the same thing. */
export async function lockDefinitions(client: Queryable, schema: string): Promise<void> {
  await client.query('SELECT pg_advisory_xact_lock(7170, hashtext($1))', [schema])
}

/** Asks first, since even IF NOT EXISTS needs the right to create schemas. */
export async function createSchema(client: Queryable, schema: string): Promise<void> {
  const { rows } = await client.query(
    "SELECT format('CREATE SCHEMA %I', $1::text) AS sql WHERE NOT EXISTS (SELECT FROM pg_namespace WHERE nspname = $1::text)",
    [schema],
  )
  if (rows[0]) await client.query(rows[0].sql)
}

async function versionOf(db: Queryable): Promise<number> {
  const version = await db.query<{ steps: number }>('SELECT steps FROM _inlet.version').then(
    ({ rows }) => rows[0]?.steps ?? 0,
    (error) => (sqlStateOf(error) === UNDEFINED_TABLE ? 0 : Promise.reject(error)),
  )
  if (version <= STEPS.length) return version
  throw new InletError({
    code: 'database',
    message: 'This database was last used by a newer Inlet.',
    fix: 'Upgrade Inlet.',
  })
}
