import { mkdir, readdir, rm } from 'node:fs/promises'
import { resolve } from 'node:path'
import type pg from 'pg'
import type { RawFile } from '../../engine/sink'
import { InletError, messageOf } from '../../model/errors'
import { dataDir } from '../../system/data-dir'
import type { Lease } from '../lease'
import type { Queryable } from '../sql'
import { deliverFiles } from './deliver'
import { checkFolder, flushAll } from './disk'
import { rootOf, stagingOf } from './folders'
import { FreeNames } from './free-names'

const ROWS_AT_ONCE = 5000

export interface FilesSummary {
  count: number
  bytes: number
  folder: string
  /** False if they were committed but could not be moved there yet. */
  delivered: boolean
}

interface Staged {
  name: string
  size: number
  content_type: string
  url: string
  staged: string
}

/** The raw files of one run. They wait in the data folder, are recorded by its commit, and then get their names. */
export class StagedFiles {
  private readonly files: Staged[] = []
  private folder: string | null = null
  /** Unlike a sync's id, this differs between databases that share a data folder. */
  private syncFolder?: string
  private maybeCommitted = false

  constructor(
    private readonly pool: pg.Pool,
    private readonly lease: Lease,
    private readonly source: string,
    private readonly sync: string,
  ) {}

  /** Finishes what earlier runs committed, and removes what they abandoned. */
  async open(folder: string | undefined, warn: (message: string) => void): Promise<void> {
    this.folder = folder === undefined ? null : resolve(folder)
    if (this.folder) await this.onDisk(() => checkFolder(this.root, dataDir(), 0))
    const { rows } = await this.pool.query<{ uid: string; waiting: string[] }>(
      `SELECT uid, ARRAY(SELECT DISTINCT run FROM _inlet.files f WHERE (f.source, f.sync) = (s.source, s.sync) AND staged IS NOT NULL) AS waiting
       FROM _inlet.syncs s WHERE id = $1`,
      [this.lease.syncId],
    )
    const { uid, waiting } = rows[0] as (typeof rows)[number]
    this.syncFolder = uid
    // A run that is not staged here was made on another machine, whose next run will finish it.
    for (const run of await readdir(stagingOf(uid)).catch(() => [])) {
      if (waiting.includes(run)) await this.deliver(run, warn)
      else await this.removeStaging(run)
    }
  }

  async keep({ name, body, contentType, url }: RawFile): Promise<void> {
    const run = `${this.syncFolder}/${this.lease.attempt}`
    const staged = `${run}/${this.files.length}`
    await this.onDisk(async () => {
      if (this.files.length === 0) await mkdir(stagingOf(run), { recursive: true, mode: 0o700 })
      await body.saveTo(stagingOf(staged))
    })
    this.files.push({ name, size: body.size, content_type: contentType, url, staged })
  }

  /** Does all that can fail before the commit. */
  async prepare(): Promise<void> {
    if (this.files.length === 0) return
    await this.onDisk(async () => {
      await checkFolder(this.root, dataDir(), this.bytes)
      const names = new FreeNames(this.root)
      for (const file of this.files) file.name = await names.claim(file.name)
      const sync = `${this.syncFolder}`
      const folders = [`${sync}/${this.lease.attempt}`, sync, '', '..']
      await flushAll([...this.files.map(({ staged }) => staged), ...folders].map((path) => stagingOf(path)))
    })
  }

  /** A part of the run's transaction. A record of an older file that had the name, and was since removed, goes. */
  async record(client: Queryable): Promise<void> {
    if (this.files.length === 0) return
    this.maybeCommitted = true
    for (let at = 0; at < this.files.length; at += ROWS_AT_ONCE) {
      await client.query(
        `WITH new AS (
           SELECT * FROM json_to_recordset($5) AS f (name text, size bigint, content_type text, url text, staged text)
         ), gone AS (
           DELETE FROM _inlet.files WHERE source = $1 AND folder IS NOT DISTINCT FROM $4 AND staged IS NULL
             AND name = ANY (ARRAY(SELECT name FROM new))
         )
         INSERT INTO _inlet.files (source, sync, run, folder, name, size, content_type, url, staged)
         SELECT $1, $2, $3, $4, * FROM new`,
        [
          this.source,
          this.sync,
          this.lease.attempt,
          this.folder,
          JSON.stringify(this.files.slice(at, at + ROWS_AT_ONCE)),
        ],
      )
    }
    await this.lease.keepPast(client)
  }

  /** After the commit. It never throws, since the run has succeeded. */
  async publish(warn: (message: string) => void): Promise<FilesSummary | undefined> {
    if (this.files.length === 0) return undefined
    const delivered = await this.lease.endAfter(() => this.deliver(this.lease.attempt, warn))
    return { count: this.files.length, bytes: this.bytes, folder: this.root, delivered }
  }

  /** If the answer to a commit was lost, only the database knows whether the files count. */
  async discard(): Promise<void> {
    const isUnknownOrCommitted = () =>
      this.pool
        .query('SELECT FROM _inlet.files WHERE run = $1 AND staged IS NOT NULL LIMIT 1', [this.lease.attempt])
        .then(
          ({ rowCount }) => rowCount !== 0,
          () => true,
        )
    if (this.syncFolder && !(this.maybeCommitted && (await isUnknownOrCommitted())))
      await this.removeStaging(this.lease.attempt)
  }

  private get root(): string {
    return rootOf(this.source, this.folder)
  }

  private get bytes(): number {
    return this.files.reduce((sum, { size }) => sum + size, 0)
  }

  private async deliver(run: string, warn: (message: string) => void): Promise<boolean> {
    const isEarlier = run !== this.lease.attempt
    try {
      await deliverFiles(this.pool, run, isEarlier)
    } catch (error) {
      warn(
        `The files of ${isEarlier ? 'an earlier' : 'this'} run could not be moved into their folder: ${messageOf(error)}. They are safe, and the next run moves them.`,
      )
      return false
    }
    await this.removeStaging(run)
    return true
  }

  /** What cannot be removed now, the next run removes. */
  private async removeStaging(run: string): Promise<void> {
    await rm(stagingOf(`${this.syncFolder}`, run), { recursive: true, force: true }).catch(() => {})
  }

  private async onDisk(work: () => Promise<void>): Promise<void> {
    try {
      await work()
    } catch (error) {
      const message = `Files cannot be kept in ${this.root}: ${messageOf(error)}.`
      throw new InletError({
        code: 'files',
        message,
        fix: 'Check that the folder can be written, and its disk has room.',
      })
    }
  }
}
