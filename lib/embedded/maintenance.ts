import type { SharedSession } from './shared-session'

// Close to autovacuum's own thresholds.
const TABLES_IN_NEED = `
  SELECT relid::regclass FROM pg_stat_all_tables
  WHERE schemaname NOT LIKE 'pg\\_t%'
    AND (n_dead_tup > 500 + 0.2 * n_live_tup
      OR (schemaname <> 'pg_catalog' AND n_mod_since_analyze > 500 + 0.2 * n_live_tup))`

/** The work of autovacuum and the checkpointer, which PGlite lacks. Clients get their turns between tables. */
export async function maintain(session: SharedSession): Promise<void> {
  const query = (sql: string) => session.use((backend) => backend.query(sql))
  await query('SELECT pg_stat_force_next_flush()')
  // A table may have been dropped in the meantime.
  for (const [table] of await query(TABLES_IN_NEED)) await query(`VACUUM (ANALYZE) ${table}`).catch(console.error)
  const [[written] = []] = await query('SELECT pg_current_wal_lsn() - redo_lsn > 1048576 FROM pg_control_checkpoint()')
  if (written === 't') await query('CHECKPOINT')
}
