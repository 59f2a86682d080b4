import { mkdir, readdir, rename, rm, rmdir, writeFile } from 'node:fs/promises'
import { basename, dirname, join } from 'node:path'
import { InletError, messageOf } from '../../model/errors'
import { codeOf } from '../../system/files'
import { flushAll, makeFolders } from '../../warehouse/files/disk'
import type { Store } from './store'

/** A folder on this machine. No link below `root` is followed. */
export class Folder implements Store {
  readonly location: string

  constructor(
    private readonly root: string,
    private readonly below: string,
  ) {
    this.location = join(root, below)
  }

  put(key: string, chunks: AsyncIterable<Uint8Array>): Promise<void> {
    return this.at(key, async (path) => {
      // Readers pass over names that start with a dot.
      const draft = join(dirname(path), `.${basename(path)}.part`)
      await rm(draft, { force: true })
      try {
        await writeFile(draft, chunks, { flag: 'wx' })
        await flushAll([draft])
        await rename(draft, path)
      } finally {
        await rm(draft, { force: true })
      }
      await flushAll(this.foldersAbove(path))
    })
  }

  remove(key: string): Promise<void> {
    return this.at(key, async (path) => {
      await rm(path, { force: true })
      for (const folder of this.foldersAbove(path)) {
        const isGone =
          folder !== this.location &&
          (await rmdir(folder).then(
            () => true,
            () => false,
          ))
        if (!isGone) return flushAll([folder])
      }
    })
  }

  list(folder: string): Promise<string[]> {
    const walk = async (key: string): Promise<string[]> => {
      const found: string[][] = []
      for (const entry of await readdir(join(this.location, key), { withFileTypes: true }))
        found.push(entry.isDirectory() ? await walk(`${key}/${entry.name}`) : [`${key}/${entry.name}`])
      return found.flat()
    }
    return walk(folder).catch((error) => (codeOf(error) === 'ENOENT' ? [] : Promise.reject(this.explain(error))))
  }

  /** Nearest first, up to the source's own. */
  private foldersAbove(path: string): string[] {
    return path === this.location ? [] : [dirname(path), ...this.foldersAbove(dirname(path))]
  }

  private async at(key: string, work: (path: string) => Promise<void>): Promise<void> {
    try {
      await mkdir(this.root, { recursive: true })
      if (!(await makeFolders(this.root, `${this.below}/${key}`)))
        throw new Error(`a link or a file stands where ${key} needs a folder`)
      await work(join(this.location, key))
    } catch (error) {
      throw this.explain(error)
    }
  }

  private explain(error: unknown): unknown {
    if (error instanceof InletError) return error
    const message = `Files cannot be written in ${this.location}: ${messageOf(error)}.`
    return new InletError({
      code: 'files',
      message,
      fix: 'Check that the folder can be written, and its disk has room.',
    })
  }
}
