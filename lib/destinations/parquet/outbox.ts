// Which parts of a table have changed since its files were written. Triggers note them, so that the note is committed
// with the change itself, whatever the write mode and even if a person made it by hand.
import type pg from 'pg'
import { inTransaction } from '../../warehouse/sql'

const TRIGGERS = {
  INSERT: 'REFERENCING NEW TABLE AS added',
  UPDATE: 'REFERENCING NEW TABLE AS added OLD TABLE AS removed',
  DELETE: 'REFERENCING OLD TABLE AS removed',
  TRUNCATE: '',
}

export interface Change {
  /** The values of a partition as text, with '' for null. No values stand for the whole table. */
  part: string[]
  stamp: string
}

export class Outbox {
  constructor(
    private readonly pool: pg.Pool,
    /** Quoted, for SQL. */
    private readonly table: string,
  ) {}

  /** Makes sure that changes are being noted. Gives the layout that the files have, unless some may have been missed. */
  watch(partition: string[]): Promise<string | undefined> {
    return inTransaction(this.pool, async (client) => {
      const { rows: triggers } = await client.query<{ name: string }>(
        'SELECT tgname AS name FROM pg_trigger WHERE tgrelid = $1::regclass',
        [this.table],
      )
      let wasWatched = true
      for (const [event, rows] of Object.entries(TRIGGERS)) {
        const trigger = `inlet_outbox_${event.toLowerCase()}`
        if (triggers.some(({ name }) => name === trigger)) continue
        wasWatched = false
        await client.query(
          `CREATE TRIGGER ${trigger} AFTER ${event} ON ${this.table} ${rows} FOR EACH STATEMENT EXECUTE FUNCTION _inlet.note_change()`,
        )
      }
      if (!wasWatched)
        await client.query('DELETE FROM _inlet.mirrors WHERE NOT EXISTS (SELECT FROM pg_class WHERE oid = relation)')
      const { rows } = await client.query<{ layout: string | null }>(
        `INSERT INTO _inlet.mirrors AS m (relation, partition) VALUES ($1::regclass, $2) ON CONFLICT (relation)
         DO UPDATE SET partition = $2, layout = CASE WHEN m.partition = $2 AND $3 THEN m.layout END RETURNING layout`,
        [this.table, partition, wasWatched],
      )
      return rows[0]?.layout ?? undefined
    })
  }

  async changes(): Promise<Change[]> {
    const sql = 'SELECT part, stamp FROM _inlet.outbox WHERE relation = $1::regclass ORDER BY part'
    return (await this.pool.query<Change>(sql, [this.table])).rows
  }

  /** A part that has changed again since it was read stays. */
  async clear(changes: Change[]): Promise<void> {
    await this.pool.query('DELETE FROM _inlet.outbox WHERE relation = $1::regclass AND stamp = ANY ($2)', [
      this.table,
      changes.map(({ stamp }) => stamp),
    ])
  }

  /** With none, as during a rewrite, the next run writes every file. */
  async setLayout(layout: string | null): Promise<void> {
    await this.pool.query('UPDATE _inlet.mirrors SET layout = $2 WHERE relation = $1::regclass', [this.table, layout])
  }
}
