import { isAbsolute, join, relative, resolve, sep } from 'node:path'
import type { Context } from '../../engine/context'
import { InletError, type KeyPath } from '../../model/errors'
import type { ParquetConfig, S3Config } from '../../model/schema/destination'
import { within } from '../../model/source-file'
import { dataDir } from '../../system/data-dir'
import { folderNameOf } from '../parquet/hive'
import { rendered } from '../settings'
import { Bucket } from './bucket'
import { Folder } from './folder'
import type { Store } from './store'

/** Where a source's Parquet files and raw files go. Opening them checks the settings, and sends nothing. */
export async function openStores(context: Context): Promise<{ parquet?: Store; raw?: Bucket }> {
  const { destination, fileStorage } = context.file.source
  const raw = fileStorage && (await openBucket(fileStorage, ['fileStorage'], context))
  if (destination?.type !== 'parquet') return { raw }
  const { s3 } = destination
  return {
    raw,
    parquet: await (s3 ? openBucket(s3, ['destination', 's3'], context) : openFolder(destination, context)),
  }
}

async function openFolder(config: ParquetConfig, context: Context): Promise<Folder> {
  const { path } = await rendered(config, ['destination'], context)
  const own = folderNameOf(context.file.source.name)
  if (path && context.baseFolder) return new Folder(resolve(context.baseFolder, path), own)
  const root = resolve(/* turbopackIgnore: true */ process.env.INLET_EXPORT_DIR || join(dataDir(), 'exports'))
  const inside = relative(root, resolve(root, path ?? ''))
  const folders = inside.split(sep).filter(Boolean)
  if (folders[0] !== '..' && !isAbsolute(inside)) return new Folder(root, [...folders, own].join('/'))
  throw new InletError({
    code: 'invalid_source',
    message: `The web app writes files only inside ${root}.`,
    fix: 'Give a folder inside it, such as lake, or start Inlet with INLET_EXPORT_DIR set to another.',
    place: context.file.locate('destination', 'path'),
  })
}

async function openBucket(written: S3Config, path: KeyPath, context: Context): Promise<Bucket> {
  const config = await rendered(written, path, context)
  const locate = within(context.file.locate, ...path)
  const folders = (config.prefix ?? '').split('/').filter(Boolean)
  if (folders.some((folder) => /^\.\.?$/.test(folder))) {
    const message = '"prefix" cannot hold . or .. as a folder.'
    throw new InletError({ code: 'invalid_source', message, fix: 'Write it as lake/raw.', place: locate('prefix') })
  }
  const prefix = [...folders, folderNameOf(context.file.source.name)].join('/')
  const client = await (await import('./s3-client')).S3Client.open(config, locate, context)
  const service = config.endpoint ? ` at ${new URL(config.endpoint).host}` : ''
  return new Bucket(client, prefix, `s3://${config.bucket}/${prefix}${service}`)
}
