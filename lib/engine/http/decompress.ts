import { pipeline, Readable, type Transform } from 'node:stream'
import zlib from 'node:zlib'
import { InletError } from '../../model/errors'
import { withinRatio } from '../decode/limits'

const DECODERS: Record<string, (start: Buffer) => Transform> = {
  gzip: () => zlib.createUnzip(),
  'x-gzip': () => zlib.createUnzip(),
  // Some servers leave out the zlib header, whose first byte ends in 8, or send gzip under this name.
  deflate: ([first = 0]) => (first % 16 === 8 || first === 0x1f ? zlib.createUnzip() : zlib.createInflateRaw()),
  br: () => zlib.createBrotliDecompress(),
}

// Any other name is passed over, because some servers put a charset there.
const UNSUPPORTED = /^(zstd|(x-)?compress|dcb|dcz|aes128gcm|exi)$/

/** Undoes a Content-Encoding. */
export function decompress(body: AsyncIterable<Buffer>, contentEncoding = ''): AsyncIterable<Buffer> {
  if (contentEncoding === '') return body
  let packed = 0
  async function* counted(): AsyncIterable<Buffer> {
    for await (const chunk of body) {
      packed += chunk.length
      yield chunk
    }
  }
  const unpacked = contentEncoding.split(',').reduceRight((chunks, written) => {
    const name = written.trim().toLowerCase()
    const decoder = Object.hasOwn(DECODERS, name) ? DECODERS[name] : refuserOf(name)
    return decoder ? decode(chunks, decoder) : chunks
  }, counted())
  return withinRatio(unpacked, () => packed)
}

function refuserOf(name: string): (() => never) | undefined {
  if (!UNSUPPORTED.test(name)) return undefined
  return () => {
    const message = `The response is encoded as ${name}, which Inlet cannot unpack.`
    throw new InletError({ code: 'network', message, fix: 'Set the header "Accept-Encoding: gzip".' })
  }
}

async function* decode(chunks: AsyncIterable<Buffer>, decoderFor: (start: Buffer) => Transform): AsyncIterable<Buffer> {
  const rest = chunks[Symbol.asyncIterator]()
  const first = await rest.next()
  // The answer to a HEAD, or a 204, names an encoding and has no body.
  if (first.done) return
  const decoder = decoderFor(first.value)
  decoder.write(first.value)
  // The reader of the decoder meets any error.
  yield* pipeline(Readable.from({ [Symbol.asyncIterator]: () => rest }), decoder, () => {})
}
