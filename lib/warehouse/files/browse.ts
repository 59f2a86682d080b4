import { type FileHandle, open, realpath } from 'node:fs/promises'
import { basename, join } from 'node:path'
import type pg from 'pg'
import { prepareBookkeeping } from '../bookkeeping'
import { rootOf, stagingOf } from './folders'

export interface KeptFile {
  id: string
  sync: string
  name: string
  size: number
  keptAt: string
  /** Set if a run on the command line sent it to a folder of its own. */
  folder: string | null
}

export interface FilePage {
  files: KeptFile[]
  total: number
  bytes: number
}

/** Newest first. */
export async function listFiles(
  pool: pg.Pool,
  source: string,
  page: { offset: number; limit: number },
): Promise<FilePage> {
  await prepareBookkeeping(pool)
  const { rows } = await pool.query<Omit<KeptFile, 'keptAt'> & { kept_at: Date }>(
    'SELECT id::text, sync, name, size::float8, folder, kept_at FROM _inlet.files f WHERE source = $1 ORDER BY f.id DESC OFFSET $2 LIMIT $3',
    [source, page.offset, page.limit],
  )
  const sums = await pool.query(
    'SELECT count(*)::float8 AS total, coalesce(sum(size), 0)::float8 AS bytes FROM _inlet.files WHERE source = $1',
    [source],
  )
  return { files: rows.map(({ kept_at, ...file }) => ({ ...file, keptAt: kept_at.toISOString() })), ...sums.rows[0] }
}

/** Opens only what is in the data folder, and follows no link out of it. Undefined if there is no such file. */
export async function openFile(
  pool: pg.Pool,
  source: string,
  id: string,
): Promise<{ name: string; handle: FileHandle } | undefined> {
  await prepareBookkeeping(pool)
  const { rows } = await pool.query<{ name: string; staged: string | null }>(
    'SELECT name, staged FROM _inlet.files WHERE source = $1 AND id = $2 AND folder IS NULL',
    [source, id],
  )
  if (!rows[0]) return undefined
  const { name, staged } = rows[0]
  const [root, path] = staged === null ? [rootOf(source, null), name] : [stagingOf(), staged]
  try {
    const expected = join(await realpath(root), path)
    if (path.split(/[/\\]/).includes('..') || (await realpath(expected)) !== expected) return undefined
    return { name: basename(name), handle: await open(expected) }
  } catch {
    return undefined
  }
}
