// SQL from the web app runs inside a function that belongs to a role with no right but to read users' tables.
// SET ROLE would not do, because a query can undo it. Inside such a function Postgres refuses any change of role.
import type pg from 'pg'
import { InletError, messageOf } from '../../model/errors'
import { createSchema, lockDefinitions } from '../bookkeeping'
import { inTransaction, type Queryable, quote, sqlStateOf } from '../sql'

const SCHEMA = '_inlet_sql'
export const READ = `${SCHEMA}.read`
const SIGNATURE = `${READ}(text, integer, bigint)`
const IS_INLETS = "starts_with(nspname, '_inlet')"

const DEFINITION = `
  CREATE FUNCTION ${READ}(query text, most_rows integer, most_bytes bigint) RETURNS SETOF text
  LANGUAGE plpgsql SECURITY DEFINER AS $$
  DECLARE
    line text;
  BEGIN
    FOR line IN EXECUTE query LOOP
      most_rows := most_rows - 1;
      most_bytes := most_bytes - coalesce(pg_catalog.octet_length(line), 0);
      EXIT WHEN most_rows < 0;
      IF most_bytes < 0 THEN
        RAISE program_limit_exceeded USING MESSAGE = 'its result is too large', HINT = 'Select fewer rows or columns.';
      END IF;
      RETURN NEXT line;
    END LOOP;
  END $$`

// Roles belong to the whole server, so each database has its own. The owner is checked every time, because a dump
// that is restored without owners leaves the function with all the rights of whoever restored it.
const STATUS = `
  SELECT name AS role, current_user AS "user", r.oid IS NOT NULL AS "hasRole",
    coalesce(pg_has_role(r.oid, 'MEMBER'), false) AS "isMember",
    EXISTS (SELECT FROM pg_proc p JOIN pg_namespace n ON n.oid = pronamespace
             WHERE nspname = '${SCHEMA}' AND proname = 'read' AND proowner = r.oid) AS "isReady",
    (SELECT min(nspname::text) FROM pg_namespace WHERE ${IS_INLETS} AND has_schema_privilege(r.oid, oid, 'USAGE')) AS exposed
  FROM (SELECT 'inlet_reader_' || left(md5(current_database()), 12) AS name) wanted LEFT JOIN pg_roles r ON rolname = name`

// Foreign tables are left out, since one can stand for a file on the server.
const MISSING_GRANTS = `
  WITH schemas AS (SELECT oid, nspname FROM pg_namespace WHERE NOT ${IS_INLETS} AND nspname !~ '^(pg_|information_schema$)')
  SELECT format('GRANT USAGE ON SCHEMA %I TO %I', nspname, $1::name) AS sql FROM schemas
   WHERE has_schema_privilege(oid, 'USAGE WITH GRANT OPTION') AND NOT has_schema_privilege($1::name, oid, 'USAGE')
  UNION ALL
  SELECT format(CASE WHEN relkind IN ('r', 'p') THEN 'LOCK %1$I.%2$I IN ACCESS SHARE MODE NOWAIT; ' ELSE '' END
                || 'GRANT SELECT ON %1$I.%2$I TO %3$I', nspname, relname, $1::name)
    FROM pg_class c JOIN schemas s ON s.oid = relnamespace
   WHERE relkind IN ('r', 'p', 'v', 'm') AND has_schema_privilege(s.oid, 'USAGE')
     AND has_table_privilege(c.oid, 'SELECT WITH GRANT OPTION') AND NOT has_table_privilege($1::name, c.oid, 'SELECT')`

interface Status {
  role: string
  user: string
  hasRole: boolean
  isMember: boolean
  isReady: boolean
  /** A schema of Inlet's own that the role could enter. */
  exposed: string | null
}

const statusOf = async (db: Queryable) => (await db.query<Status>(STATUS)).rows[0] as Status

/** Makes the role and its function if they are missing, and lets the role read the tables that are new. */
export async function prepareSandbox(pool: pg.Pool): Promise<void> {
  let status = await statusOf(pool)
  if (!status.isReady) status = await install(pool).catch((error) => Promise.reject(explain(error, status)))
  if (status.exposed) {
    throw new InletError({
      code: 'database',
      message: `SQL is switched off, because it could reach Inlet's own schema ${status.exposed}.`,
      fix: `Run: REVOKE ALL ON SCHEMA ${status.exposed} FROM PUBLIC, ${status.role};`,
    })
  }
  const missing = (db: Queryable) => db.query<{ sql: string }>(MISSING_GRANTS, [status.role])
  if ((await missing(pool)).rows.length === 0) return
  await inTransaction(pool, async (client) => {
    await lockDefinitions(client, SCHEMA)
    // A table that is being altered just now gets its grant with the next query.
    for (const { sql } of (await missing(client)).rows)
      await client.query(`SAVEPOINT one; ${sql}; RELEASE one`).catch(() => client.query('ROLLBACK TO one'))
  })
}

function install(pool: pg.Pool): Promise<Status> {
  return inTransaction(pool, async (client) => {
    await lockDefinitions(client, SCHEMA)
    const status = await statusOf(client)
    if (status.isReady) return status
    const role = quote(status.role)
    if (!status.hasRole) await client.query(`CREATE ROLE ${role} NOLOGIN`)
    if (!status.isMember) await client.query(`GRANT ${role} TO CURRENT_USER`)
    await createSchema(client, SCHEMA)
    await client.query(`
      DROP FUNCTION IF EXISTS ${SIGNATURE};
      ${DEFINITION};
      REVOKE ALL ON FUNCTION ${SIGNATURE} FROM PUBLIC;
      GRANT CREATE ON SCHEMA ${SCHEMA} TO ${role};
      ALTER FUNCTION ${SIGNATURE} OWNER TO ${role};
      REVOKE CREATE ON SCHEMA ${SCHEMA} FROM ${role}`)
    return statusOf(client)
  })
}

function explain(error: unknown, { role, user, hasRole, isMember }: Status): unknown {
  if (sqlStateOf(error) !== '42501') return error
  const remedy = isMember
    ? `give "${user}" the right to create schemas in this database.`
    : `run: ${hasRole ? '' : `CREATE ROLE ${role} NOLOGIN; `}GRANT ${role} TO ${quote(user)};`
  return new InletError({
    code: 'database',
    message: `SQL from the web app runs as a role that can only read, and the database user "${user}" may not set that up: ${messageOf(error)}.`,
    fix: `Ask the database's administrator to ${remedy}`,
  })
}
