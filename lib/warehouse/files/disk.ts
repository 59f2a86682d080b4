import { createHash } from 'node:crypto'
import { constants, createReadStream, existsSync } from 'node:fs'
import { access, copyFile, link, lstat, mkdir, open, rename, rm, stat, statfs, writeFile } from 'node:fs/promises'
import { dirname, join } from 'node:path'
import { codeOf } from '../../system/files'

const FLUSHES_AT_ONCE = 32

/** Flushes files, and folders' lists of names, to the disk. A disk takes many at once in the time of one. */
export async function flushAll(paths: string[]): Promise<void> {
  for (let at = 0; at < paths.length; at += FLUSHES_AT_ONCE) {
    await Promise.all(paths.slice(at, at + FLUSHES_AT_ONCE).map(flush))
  }
}

async function flush(path: string): Promise<void> {
  // Windows cannot flush a handle that was opened for reading, and some network disks cannot flush a folder.
  if (process.platform === 'win32') return
  const handle = await open(path, 'r')
  try {
    await handle.sync()
  } catch (error) {
    if (codeOf(error) !== 'EINVAL' && codeOf(error) !== 'ENOTSUP') throw error
  } finally {
    await handle.close()
  }
}

/** Throws unless `folder` can be made and written, with room for `bytes` if they must be copied from `origin`. */
export async function checkFolder(folder: string, origin: string, bytes: number): Promise<void> {
  let nearest = folder
  while (!existsSync(nearest) && dirname(nearest) !== nearest) nearest = dirname(nearest)
  const found = await stat(nearest)
  if (!found.isDirectory()) throw new Error(`${nearest} is not a folder`)
  await access(nearest, constants.W_OK | constants.X_OK)
  if (found.dev === (await stat(origin)).dev) return
  const { blocks, bavail, bsize } = await statfs(nearest)
  if (blocks > 0 && bavail * bsize < bytes) throw new Error(`its disk has no room for ${bytes} bytes`)
}

/** Makes the folders of `name` below `root`. False if one of them is something else, such as a link that leads out. */
export async function makeFolders(root: string, name: string): Promise<boolean> {
  let path = root
  for (const folder of name.split('/').slice(0, -1)) {
    path = join(path, folder)
    await mkdir(path).catch((error) => codeOf(error) === 'EEXIST' || Promise.reject(error))
    if (!(await lstat(path)).isDirectory()) return false
  }
  return true
}

/** Makes a whole file appear at `target`, or gives false if the name is taken. Across disks it goes by way of `draft`. */
export async function putNew(staged: string, target: string, draft: string): Promise<boolean> {
  const unlessTaken = (fallBack: () => Promise<unknown>) => (error: unknown) =>
    codeOf(error) === 'EEXIST' ? Promise.reject(error) : fallBack()
  // A disk with no hard links cannot move without overwriting, so the name is taken first.
  const reserveAndMove = () => writeFile(target, '', { flag: 'wx' }).then(() => rename(draft, target))
  async function copy(): Promise<void> {
    try {
      await copyFile(staged, draft, constants.COPYFILE_EXCL)
      await flush(draft)
      await link(draft, target).catch(unlessTaken(reserveAndMove))
    } finally {
      await rm(draft, { force: true })
    }
  }
  try {
    await link(staged, target).catch(unlessTaken(copy))
    return true
  } catch (error) {
    if (codeOf(error) === 'EEXIST') return false
    throw error
  }
}

export async function isCopyOf(staged: string, target: string): Promise<boolean> {
  const [ours, theirs] = await Promise.all([stat(staged), lstat(target).catch(() => undefined)])
  if (!theirs?.isFile() || theirs.size !== ours.size) return false
  return (await digestOfFile(staged)) === (await digestOfFile(target))
}

export async function digestOfFile(path: string): Promise<string> {
  const hash = createHash('sha256')
  for await (const chunk of createReadStream(path)) hash.update(chunk)
  return hash.digest('hex')
}
