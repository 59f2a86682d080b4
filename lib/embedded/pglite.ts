import { fsyncSync, readdirSync, renameSync, rmSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { PGlite } from '@electric-sql/pglite'
import { NodeFS } from '@electric-sql/pglite/nodefs'
import { syncPath } from '../system/files'

interface EmscriptenNodeFs {
  realPath(node: unknown): string
  stream_ops: { fsync?(stream: { nfd?: number; node: unknown }): number }
}

/** Emscripten's file system answers fsync without doing it. */
class SyncingFs extends NodeFS {
  override async init(...args: Parameters<NodeFS['init']>) {
    const { emscriptenOpts } = await super.init(...args)
    const addFsync = (module: unknown) => {
      const { NODEFS } = module as { NODEFS: EmscriptenNodeFs }
      NODEFS.stream_ops.fsync = ({ nfd, node }) => {
        if (nfd === undefined) syncPath(NODEFS.realPath(node))
        else fsyncSync(nfd)
        return 0
      }
    }
    return { emscriptenOpts: { ...emscriptenOpts, preRun: [...(emscriptenOpts.preRun ?? []), addFsync] } }
  }
}

export function openCluster(folder: string): Promise<PGlite> {
  // -F turns fsync off, and the default method, fdatasync, has no hook in Emscripten.
  const defaults = PGlite.defaultStartParams.filter((parameter) => parameter !== '-F')
  return PGlite.create({
    fs: new SyncingFs(folder),
    startParams: [...defaults, '-c', 'wal_sync_method=fsync', '-c', 'timezone=UTC'],
  })
}

/** The exit status with which PGlite unwinds after an ordinary SQL error. */
const SQL_ERROR_STATUS = 100

/** PGlite swallows crashes, such as a WebAssembly trap, and leaves the query unanswered. Returns an undo function. */
export function onCrash(database: PGlite, report: (error: unknown) => void): () => void {
  const postgres = database.Module
  const step = postgres._PostgresMainLoopOnce
  postgres._PostgresMainLoopOnce = () => {
    try {
      step()
    } catch (error) {
      if ((error as { status?: number }).status !== SQL_ERROR_STATUS) report(error)
      throw error
    }
  }
  return () => {
    postgres._PostgresMainLoopOnce = step
  }
}

/** Builds the cluster under another name, so that an interrupted first start leaves no half-made database. */
export async function createCluster(folder: string): Promise<void> {
  const draft = `${folder}.new`
  rmSync(draft, { recursive: true, force: true })
  await (await PGlite.create(draft)).close()
  for (const name of ['.', ...readdirSync(draft, { recursive: true, encoding: 'utf8' })]) syncPath(join(draft, name))
  renameSync(draft, folder)
  syncPath(dirname(folder))
}
