import { pipeline, Readable } from 'node:stream'
import { createGunzip } from 'node:zlib'
import { InletError, messageOf } from '../../model/errors'
import type { Body } from '../http/body'
import { withinRatio } from './limits'
import { malformed, type Reading } from './reader'

/** A file to read: the response itself, or one that was packed in it. */
export interface Part {
  name: string
  body: Body
}

const isGzip = ({ head }: Body) => head[0] === 0x1f && head[1] === 0x8b
const isZip = ({ head }: Body) => ['504b0304', '504b0506'].includes(head.toString('hex', 0, 4))

/** Known by their first bytes, since servers label packed files in every way. */
export async function unpack({ name, body }: Part, reading: Reading): Promise<Part[]> {
  try {
    if (isZip(body)) return await (await import('./unzip')).unzip(body, reading)
    if (!isGzip(body)) return [{ name, body }]
    const chunks = pipeline(Readable.from(body.chunks()), createGunzip({ chunkSize: 64 * 1024 }), () => {})
    return [{ name, body: await body.derive(withinRatio(chunks, () => body.size)) }]
  } catch (error) {
    throw error instanceof InletError ? error : malformed(isZip(body) ? 'zip' : 'gzip', messageOf(error))
  }
}
