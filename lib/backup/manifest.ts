import { createHash } from 'node:crypto'
import { createReadStream } from 'node:fs'
import { readdir, readFile, stat, writeFile } from 'node:fs/promises'
import { join, sep } from 'node:path'
import * as z from 'zod'
import { version } from '../../package.json'
import { InletError } from '../model/errors'
import { clusterOf } from './data-folder'

export const MANIFEST = 'inlet-backup.json'

// Every version keeps `inlet`, so that an older one can tell a newer backup from a damaged one.
const origin = z.object({ inlet: z.string().regex(/^\d+\.\d+\.\d+[\w.+-]*$/) })
const manifest = origin.extend({
  madeAt: z.iso.datetime(),
  /** The ids of the keys that its secrets need. */
  keys: z.array(z.string()),
  sha256: z.string(),
})

export type Manifest = z.infer<typeof manifest>

/** Describes the database in `folder`, beside it. */
export async function writeManifest(folder: string, keys: string[]): Promise<void> {
  const written: Manifest = { inlet: version, madeAt: new Date().toISOString(), keys, sha256: await digestOf(folder) }
  await writeFile(join(folder, MANIFEST), JSON.stringify(written, null, 2))
}

/** Checks an unpacked backup against its manifest. */
export async function readManifest(folder: string): Promise<Manifest> {
  const found: unknown = await readFile(join(folder, MANIFEST), 'utf8')
    .then(JSON.parse)
    .catch(() => undefined)
  const inlet = origin.safeParse(found).data?.inlet
  if (inlet && inlet.localeCompare(version, 'en', { numeric: true }) > 0)
    throw new InletError({
      code: 'usage',
      message: `This backup was made by Inlet ${inlet}, and this is Inlet ${version}. Nothing was changed.`,
      fix: 'Upgrade Inlet, and restore it again.',
    })
  const { data } = manifest.safeParse(found)
  if (!data) throw new Error(`it has no valid ${MANIFEST}`)
  if (data.sha256 !== (await digestOf(folder))) throw new Error('its files do not match their checksum')
  return data
}

async function digestOf(folder: string): Promise<string> {
  const cluster = clusterOf(folder)
  const hash = createHash('sha256')
  const names = (await readdir(cluster, { recursive: true })).map((name) => name.replaceAll(sep, '/'))
  for (const name of names.sort()) {
    const stats = await stat(join(cluster, name))
    hash.update(`${name}\0${stats.isFile() ? stats.size : ''}\0`)
    if (stats.isFile()) for await (const chunk of createReadStream(join(cluster, name))) hash.update(chunk)
  }
  return hash.digest('hex')
}
