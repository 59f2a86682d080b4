import { constants, createReadStream } from 'node:fs'
import { open } from 'node:fs/promises'
import { join } from 'node:path'
import type pg from 'pg'
import { codeOf } from '../system/files'
import { digestOfFile } from '../warehouse/files/disk'
import { rootOf } from '../warehouse/files/folders'
import { splitExtension } from '../warehouse/files/safe-name'
import type { Bucket } from './stores/bucket'

const FOLDER = '_files'
const AT_ONCE = 8

interface Kept {
  id: string
  folder: string | null
  name: string
  content_type: string
}

/** Copies the sync's raw files that the bucket has not had yet, and gives how many. */
export async function copyRawFiles(pool: pg.Pool, bucket: Bucket, source: string, sync: string): Promise<number> {
  const { rows } = await pool.query<Kept>(
    `SELECT id, folder, name, content_type FROM _inlet.files
     WHERE source = $1 AND sync = $2 AND staged IS NULL AND copied_to IS DISTINCT FROM $3 ORDER BY id`,
    [source, sync, bucket.location],
  )
  const claimed = new Set<string>()
  let copied = 0

  async function copy({ id, folder, name, content_type: type }: Kept): Promise<void> {
    const path = join(rootOf(source, folder), name)
    if (!(await isHere(path))) return
    const digest = await digestOfFile(path)
    const [stem, extension] = splitExtension(name)
    // A taken name gets the start of the digest. The digest also tells a copy that a run made just before it died.
    for (const key of [name, `${stem}-${digest.slice(0, 16)}${extension}`].map((each) => `${FOLDER}/${each}`)) {
      if (claimed.has(key)) continue
      claimed.add(key)
      const there = await bucket.digestAt(key)
      if (there !== undefined && there !== digest) continue
      if (there === undefined) await bucket.put(key, createReadStream(path), { type, digest })
      await pool.query('UPDATE _inlet.files SET copied_to = $2 WHERE id = $1', [id, bucket.location])
      copied++
      return
    }
    throw new Error(`Other files in ${bucket.location} have the names that ${name} could take.`)
  }

  for (let at = 0; at < rows.length; at += AT_ONCE) {
    const results = await Promise.allSettled(rows.slice(at, at + AT_ONCE).map(copy))
    for (const result of results) if (result.status === 'rejected') throw result.reason
  }
  return copied
}

/** False for a file that was deleted or replaced by a link, or that another machine kept. */
async function isHere(path: string): Promise<boolean> {
  try {
    await (await open(path, constants.O_RDONLY | constants.O_NOFOLLOW)).close()
    return true
  } catch (error) {
    if (codeOf(error) === 'ENOENT' || codeOf(error) === 'ELOOP') return false
    throw error
  }
}
