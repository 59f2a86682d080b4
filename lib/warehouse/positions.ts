import type pg from 'pg'
import type { PositionKey, Positions } from '../engine/incremental/positions'
import type { Masker } from '../engine/masker'
import { digestOf } from '../engine/rows/digest'
import type { Json } from '../json/value'
import type { Queryable } from './sql'
import { Stage } from './stage'
import { seal, unseal } from './state'

export interface SavedPosition extends PositionKey {
  value: Json
}

const idOf = ({ call, scope }: PositionKey) => digestOf([call, scope])

export async function readPositions(db: Queryable, syncId: string): Promise<(SavedPosition & { id: string })[]> {
  const { rows } = await db.query<PositionKey & { id: string; value: string }>(
    'SELECT id, call, scope, value FROM _inlet.positions WHERE sync_id = $1 ORDER BY call, scope',
    [syncId],
  )
  return rows.map((row) => ({ ...row, value: unseal(row.value, syncId) }))
}

/** The positions of one run: those that it started from, and the new ones, which are staged like rows. */
export class RunPositions implements Positions {
  readonly stage: Stage

  private constructor(
    private readonly syncId: string,
    private readonly known: Map<string, Json>,
    /** The calls that start from nothing. */
    private readonly forgotten: string[],
    private readonly masker: Masker,
    pool: pg.Pool,
    stageName: string,
  ) {
    this.stage = new Stage(pool, stageName, {
      columns: ['id', 'call', 'scope', 'value'].map((name) => ({ name, field: name, type: 'text' })),
    })
  }

  static async read(
    pool: pg.Pool,
    syncId: string,
    forgets: (call: string) => boolean,
    masker: Masker,
    stageName: string,
  ): Promise<RunPositions> {
    const all = await readPositions(pool, syncId)
    const known = new Map(all.filter(({ call }) => !forgets(call)).map(({ id, value }) => [id, value]))
    return new RunPositions(
      syncId,
      known,
      [...new Set(all.map(({ call }) => call))].filter(forgets),
      masker,
      pool,
      stageName,
    )
  }

  /** Changes if any position does. */
  get digest(): string {
    return digestOf([...this.known])
  }

  saved(key: PositionKey): Json | undefined {
    return this.known.get(idOf(key))
  }

  save(key: PositionKey, value: Json): Promise<void> {
    return this.stage.write([[idOf(key), key.call, this.masker.mask(key.scope), seal(value, this.syncId, this.masker)]])
  }

  /** The stage must be finished. */
  async publish(client: Queryable): Promise<void> {
    const { syncId, forgotten, stage } = this
    if (forgotten.length > 0)
      await client.query('DELETE FROM _inlet.positions WHERE sync_id = $1 AND call = ANY ($2)', [syncId, forgotten])
    if (stage.rows === 0) return
    await client.query(
      `INSERT INTO _inlet.positions (sync_id, id, call, scope, value) SELECT DISTINCT ON (c0) $1::bigint, c0, c1, c2, c3 FROM ${stage.name} ORDER BY c0, seq DESC
       ON CONFLICT (sync_id, id) DO UPDATE SET value = excluded.value`,
      [syncId],
    )
  }
}
