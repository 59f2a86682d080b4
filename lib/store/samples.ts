import { InletError } from '../model/errors'
import { MOST_SAMPLE_BYTES, SAMPLE_TOO_LARGE, type SampleInfo, type SampleMove } from '../model/sample'
import { codeOf } from '../system/files'
import { getPrisma } from './client'
import { sourceIsGone } from './sources'

export interface SamplePlace {
  sourceId: string
  sync: string
  /** As `callIdOf` gives it. */
  call: string
}

export interface SampleFile {
  fileName: string
  contentType: string
  bytes: Buffer
}

/** Replaces the call's sample, and puts the new one in use. */
export async function saveSample(place: SamplePlace, { fileName, contentType, bytes }: SampleFile): Promise<void> {
  if (bytes.length > MOST_SAMPLE_BYTES) throw new InletError(SAMPLE_TOO_LARGE)
  if (bytes.length === 0)
    throw new InletError({
      code: 'usage',
      message: 'The sample is empty.',
      fix: 'Choose a file that holds a response.',
    })
  const prisma = await getPrisma()
  const data = { ...place, fileName, contentType, size: bytes.length, bytes: new Uint8Array(bytes) }
  await prisma
    .$transaction([prisma.sample.deleteMany({ where: place }), prisma.sample.create({ data, select: { id: true } })])
    .catch((error) => Promise.reject(codeOf(error) === 'P2003' ? sourceIsGone() : error))
}

export async function listSamples(sourceId: string, sync: string): Promise<SampleInfo[]> {
  const select = { id: true, call: true, fileName: true, size: true, inUse: true }
  return (await getPrisma()).sample.findMany({ where: { sourceId, sync }, select })
}

export async function readSample(id: string): Promise<SampleFile | undefined> {
  const sample = await (await getPrisma()).sample.findUnique({ where: { id } })
  return sample ? { ...sample, bytes: Buffer.from(sample.bytes) } : undefined
}

export async function setSampleInUse(place: SamplePlace, inUse: boolean): Promise<void> {
  await (await getPrisma()).sample.updateMany({ where: place, data: { inUse } })
}

export async function deleteSample(place: SamplePlace): Promise<void> {
  await (await getPrisma()).sample.deleteMany({ where: place })
}

/** All at once, since two calls may have swapped places. A sample that is left at one of the new places gives way. */
export async function moveSamples(sourceId: string, moves: SampleMove[]): Promise<void> {
  const prisma = await getPrisma()
  const put = ({ id, ...data }: SampleMove) => prisma.sample.updateMany({ where: { sourceId, id }, data })
  await prisma.$transaction([
    ...moves.map((move) => put({ ...move, call: move.id })),
    ...moves.map(({ sync, call }) => prisma.sample.deleteMany({ where: { sourceId, sync, call } })),
    ...moves.map(put),
  ])
}
