// The step after a run's commit: its files go from staging to their names. It can be done again after a crash at any point.
import { mkdir, rm } from 'node:fs/promises'
import { dirname, join } from 'node:path'
import type { Queryable } from '../sql'
import { flushAll, isCopyOf, makeFolders, putNew } from './disk'
import { rootOf, stagingOf } from './folders'
import { FreeNames } from './free-names'

const TRIES_FOR_EACH_LISTING = 20

interface Waiting {
  id: string
  source: string
  folder: string | null
  name: string
  staged: string
}

/** Needs the sync's lease. `again` says that an earlier try may have delivered some. */
export async function deliverFiles(db: Queryable, run: string, again: boolean): Promise<void> {
  const { rows } = await db.query<Waiting>(
    'SELECT id, source, folder, name, staged FROM _inlet.files WHERE run = $1 AND staged IS NOT NULL ORDER BY id',
    [run],
  )
  if (!rows[0]) return
  const root = rootOf(rows[0].source, rows[0].folder)
  const draft = join(root, `.inlet-${run}.part`)
  const touched = new Set([root])
  await mkdir(root, { recursive: true })
  await rm(draft, { force: true })

  async function put({ name, staged }: Waiting): Promise<boolean> {
    const [from, to] = [stagingOf(staged), join(root, name)]
    if (!(await makeFolders(root, name))) return false
    return (again && (await isCopyOf(from, to))) || putNew(from, to, draft)
  }

  let names: FreeNames | undefined
  for (const file of rows) {
    const wanted = file.name
    // Something else may have taken the name since it was chosen.
    for (let tries = 1; !(await put(file)); tries++) {
      if (!names || tries % TRIES_FOR_EACH_LISTING === 0) names = await namesBeside(root, rows)
      file.name = await names.claim(wanted)
      await db.query('UPDATE _inlet.files SET name = $2 WHERE id = $1', [file.id, file.name])
    }
    for (let folder = dirname(file.name); folder !== '.'; folder = dirname(folder)) touched.add(join(root, folder))
  }
  await flushAll([...touched])
  await flushAll([dirname(root)]).catch(() => {}) // The folder above need not be readable.
  await db.query('UPDATE _inlet.files SET staged = NULL WHERE run = $1 AND staged IS NOT NULL', [run])
}

async function namesBeside(root: string, files: Waiting[]): Promise<FreeNames> {
  const names = new FreeNames(root)
  for (const { name } of files) await names.claim(name)
  return names
}
