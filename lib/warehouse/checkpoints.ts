import type pg from 'pg'
import { type Bookmark, CannotResume } from '../engine/calls/bookmark'
import type { Context } from '../engine/context'
import type { Column } from '../engine/shape/columns'
import type { Json } from '../json/value'
import type { Lease } from './lease'
import { inTransaction, type Queryable } from './sql'
import { type Stage, type StageState, stagePrefixOf } from './stage'
import { seal, unseal } from './state'

const EVERY_ROWS = 10_000
const EVERY_MS = 1500
const LIFE_MS = 3_600_000

/** All that a later run needs to carry on from a bookmark. */
export interface Checkpoint {
  /** A digest of the sync's definition, parameters and state. */
  definition: string
  /** The first attempt's `run.time`, and when it really began. */
  time: string
  began: number
  /** How the names of its staging tables start. */
  prefix: string
  bookmark: Bookmark
  stages: (StageState & { columns: Column[]; emptyFields?: string[][] })[]
}

export async function readCheckpoint(db: Queryable, { syncId }: Lease): Promise<Checkpoint | undefined> {
  const { rows } = await db.query<{ checkpoint: string | null }>('SELECT checkpoint FROM _inlet.syncs WHERE id = $1', [
    syncId,
  ])
  return rows[0]?.checkpoint ? (unseal(rows[0].checkpoint, syncId) as unknown as Checkpoint) : undefined
}

export async function clearCheckpoint(db: Queryable, { syncId, attempt }: Lease): Promise<void> {
  await db.query('UPDATE _inlet.syncs SET checkpoint = NULL WHERE id = $1 AND attempt = $2', [syncId, attempt])
}

/**
 * Commits a run's progress in the background. Staged rows are numbered, so a checkpoint need not share their
 * transaction: it follows them, says how many count, and a resume deletes any beyond.
 */
export class Checkpoints {
  private latest?: { bookmark: () => Bookmark; rows: number[] }
  private committing?: Promise<void>
  private committed = { rows: 0, at: Date.now() }
  private began = Date.now()
  private readonly timer = setInterval(() => this.commitIfDue(), EVERY_MS / 3).unref()

  constructor(
    private readonly pool: pg.Pool,
    private readonly lease: Lease,
    private readonly context: Context,
    private readonly stages: Stage[],
    private readonly definition: string,
  ) {}

  /** Takes over the staging tables of an earlier attempt. Renaming them also shuts out that attempt, should it wake up. */
  async adopt(checkpoint: Checkpoint): Promise<void> {
    if (checkpoint.definition !== this.definition)
      throw new CannotResume('its definition, parameters or state have changed since')
    if (Date.now() - checkpoint.began > LIFE_MS) throw new CannotResume('that was more than an hour ago')
    const prefix = stagePrefixOf(this.lease)
    await inTransaction(this.pool, async (client) => {
      for (const [index, stage] of this.stages.entries()) {
        await stage.adopt(client, stage.name.replace(prefix, checkpoint.prefix), checkpoint.stages[index] as StageState)
      }
      await this.write(client, { ...checkpoint, prefix })
    }).catch(() => Promise.reject(new CannotResume('its staged rows are gone')))
    this.began = checkpoint.began
  }

  note(bookmark: () => Bookmark): void {
    this.latest = { bookmark, rows: this.stages.map(({ rows }) => rows) }
    this.commitIfDue()
  }

  /** With `keep`, what has been done since the last commit is committed too. */
  async stop(keep = false): Promise<void> {
    clearInterval(this.timer)
    await this.committing
    if (keep) await this.commit()
    this.latest = undefined
  }

  private commitIfDue(): void {
    if (!this.latest || this.committing) return
    const rows = this.latest.rows.reduce((sum, count) => sum + count, 0)
    if (rows - this.committed.rows < EVERY_ROWS && Date.now() - this.committed.at < EVERY_MS) return
    this.committed = { rows, at: Date.now() }
    this.committing = this.commit().finally(() => {
      this.committing = undefined
    })
  }

  /** A failure here costs only the checkpoint. If staging has failed, the run hears of that by itself. */
  private async commit(): Promise<void> {
    const { latest, stages, definition, began } = this
    if (!latest) return
    this.latest = undefined
    const states = stages.map((stage, index) => ({
      ...stage.stateAt(latest.rows[index] ?? 0),
      columns: structuredClone(stage.layout.columns),
      emptyFields: stage.layout.emptyFields?.(),
    }))
    try {
      await Promise.all(stages.map((stage) => stage.flush()))
      const { time } = this.context.run
      await this.write(this.pool, {
        definition,
        time,
        began,
        prefix: stagePrefixOf(this.lease),
        bookmark: latest.bookmark(),
        stages: states,
      })
    } catch {}
  }

  private async write(db: Queryable, checkpoint: Checkpoint): Promise<void> {
    const { syncId, attempt } = this.lease
    const text = seal(checkpoint as unknown as Json, syncId, this.context.masker)
    await db.query('UPDATE _inlet.syncs SET checkpoint = $3 WHERE id = $1 AND attempt = $2', [syncId, attempt, text])
  }
}
