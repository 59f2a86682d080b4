import { hasEnvironments } from '../model/environments'
import { InletError } from '../model/errors'
import type { Environment } from '../model/schema/environment'
import { codeOf } from '../system/files'
import { getPrisma } from './client'

export interface StoredSource {
  id: string
  name: string
  yaml: string
  version: number
  /** Whether the latest version has `environments`. If not, each version is deployed as it is saved. */
  hasEnvironments: boolean
  /** The version that schedules run. */
  deployedVersion: number | null
  deployedAt: Date | null
  createdAt: Date
  updatedAt: Date
}

export interface SourceText {
  name: string
  yaml: string
}

export const sourceIsGone = () =>
  new InletError({ code: 'usage', message: 'This source no longer exists.', fix: 'Go back to the list of sources.' })

export async function listSources(): Promise<StoredSource[]> {
  return (await getPrisma()).source.findMany({ orderBy: { name: 'asc' } })
}

export async function getSource(id: string): Promise<StoredSource | null> {
  return (await getPrisma()).source.findUnique({ where: { id } })
}

export async function getSourceByName(name: string): Promise<StoredSource | null> {
  return (await getPrisma()).source.findUnique({ where: { name } })
}

/** The YAML of one version. */
export async function getSourceVersion(sourceId: string, version: number): Promise<string | null> {
  const prisma = await getPrisma()
  return (await prisma.sourceVersion.findUnique({ where: { sourceId_version: { sourceId, version } } }))?.yaml ?? null
}

/** Newest first. */
export async function listSourceVersions(sourceId: string): Promise<{ version: number; createdAt: Date }[]> {
  const select = { version: true, createdAt: true }
  return (await getPrisma()).sourceVersion.findMany({ where: { sourceId }, select, orderBy: { version: 'desc' } })
}

/** Where the builder works: development, or the one environment of a source that has no others. */
export const builderEnvironmentOf = (source: Pick<StoredSource, 'hasEnvironments'> | null): Environment =>
  source?.hasEnvironments ? 'development' : 'production'

export async function createSource({ name, yaml }: SourceText): Promise<StoredSource> {
  checkText(name + yaml)
  const prisma = await getPrisma()
  return prisma.source
    .create({
      data: {
        name,
        yaml,
        hasEnvironments: hasEnvironments(yaml),
        version: 1,
        versions: { create: { version: 1, yaml } },
      },
    })
    .catch(explainClash(name))
}

/** Makes the next version, unless someone else has saved since `baseVersion`. */
export async function saveSource(
  id: string,
  { name, yaml, baseVersion }: { name?: string; yaml: string; baseVersion: number },
): Promise<StoredSource> {
  checkText(name + yaml)
  const prisma = await getPrisma()
  const version = baseVersion + 1
  const saving = prisma.$transaction(async (transaction) => {
    const where = { id, version: baseVersion }
    const [saved] = await transaction.source.updateManyAndReturn({
      where,
      data: { name, yaml, version, hasEnvironments: hasEnvironments(yaml) },
    })
    if (saved) await transaction.sourceVersion.create({ data: { sourceId: id, version, yaml } })
    return saved
  })
  const saved = await saving.catch(explainClash(name))
  if (saved) return saved
  const current = await getSource(id)
  if (!current) throw sourceIsGone()
  throw new InletError({
    code: 'busy',
    message: `This source was saved elsewhere: you edited version ${baseVersion}, and it is now at version ${current.version}.`,
    fix: 'Copy your changes, reload the source, and make them again.',
  })
}

/** Deletes its versions, secrets and runs too. Loaded tables stay. */
export async function deleteSource(id: string): Promise<void> {
  await (await getPrisma()).source.deleteMany({ where: { id } })
}

function checkText(text: string): void {
  if (!text.includes('\0')) return
  throw new InletError({
    code: 'invalid_source',
    message: 'The source contains a NUL character, which cannot be stored.',
    fix: 'Remove it. If the text came from a UTF-16 file, save that file as UTF-8.',
  })
}

function explainClash(name: string | undefined) {
  return (error: unknown): never => {
    if (codeOf(error) !== 'P2002') throw error
    throw new InletError({
      code: 'usage',
      message: `There is already a source named "${name}".`,
      fix: 'Choose another name.',
    })
  }
}
