import { join } from 'node:path'
import { dataDir } from '../../system/data-dir'
import { safeFolderOf } from './safe-name'

/** Where a source's files are. The default is not stored, so that the data folder can be moved. */
export function rootOf(source: string, folder: string | null): string {
  return folder ?? join(dataDir(), 'files', safeFolderOf(source))
}

/** Where files wait for their run to succeed: a folder a sync, in it a folder a run, in it a number a file. */
export function stagingOf(...parts: string[]): string {
  return join(dataDir(), 'staging', ...parts)
}
