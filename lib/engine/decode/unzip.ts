import { Readable } from 'node:stream'
import { crc32 } from 'node:zlib'
import yauzl, { type Entry } from 'yauzl'
import { InletError } from '../../model/errors'
import type { Body } from '../http/body'
import { formatOfName } from './detect'
import { limits, withinRatio } from './limits'
import { type Reading, unclear } from './reader'
import type { Part } from './unpack'

const FOLDER_OR_HIDDEN = /\/$|(^|\/)(\.[^/.]|__MACOSX\/)/

/** The chosen files of a zip, in its order. */
export async function unzip(body: Body, reading: Reading): Promise<Part[]> {
  class Ranges extends yauzl.RandomAccessReader {
    override _readStreamForRange(start: number, end: number) {
      return Readable.from(body.chunks(start, Math.min(end, body.size)), { objectMode: false })
    }
  }
  const zip = await yauzl.fromRandomAccessReaderPromise(new Ranges(), body.size, { autoClose: false })
  if (zip.entryCount > limits.zipEntries) {
    const message = `The zip file has more than ${limits.zipEntries} entries.`
    throw new InletError({ code: 'limit', message, fix: 'Ask for less at a time.' })
  }
  const all: Entry[] = []
  for await (const entry of zip.eachEntry()) if (!FOLDER_OR_HIDDEN.test(entry.fileName)) all.push(entry)
  const entries = choose(all, reading)

  async function* contents() {
    for (const entry of entries) {
      if (entry.isEncrypted()) throw unclear(`${entry.fileName} is encrypted.`, 'Keep the response with "file".')
      let sum = 0
      for await (const chunk of await zip.openReadStreamPromise(entry)) {
        sum = crc32(chunk, sum)
        yield chunk
      }
      if (sum !== entry.crc32) throw new Error(`${entry.fileName} is damaged`)
    }
  }
  // One body for them all, so that many small files do not add up in memory.
  const joined = await body.derive(withinRatio(contents(), () => body.size))
  let end = 0
  return entries.map(({ fileName, uncompressedSize }) => {
    const [from, to] = [end, end + uncompressedSize]
    end = to
    return {
      name: fileName,
      get body() {
        return joined.slice(from, to)
      },
    }
  })
}

/** By default the data files, and not the notes that come with them. */
function choose(entries: Entry[], { unzip, format }: Reading): Entry[] {
  const names = entries.map(({ fileName }) => fileName)
  const listing = `It has: ${names.slice(0, 10).join(', ') || 'nothing'}${names.length > 10 ? ', …' : ''}.`
  if (unzip !== undefined) {
    const glob = unzip
      .replace(/[^\w*?]/g, '\\$&')
      .replace(/\*+/g, '.*')
      .replaceAll('?', '.')
    const pattern = new RegExp(`(^|/)${glob}$`, 'i')
    const matching = entries.filter(({ fileName }) => pattern.test(fileName))
    if (matching.length === 0) throw unclear(`No file in the zip matches ${unzip}. ${listing}`, 'Correct "unzip".')
    return matching
  }
  if (names.includes('[Content_Types].xml') || names.includes('META-INF/manifest.xml'))
    throw unclear('The response is an office document, such as a workbook.', 'Ask for CSV, or keep it with "file".')
  const data = entries.filter(({ fileName }) => formatOfName(fileName) !== undefined)
  const wanted = data.filter(({ fileName }) => format === undefined || formatOfName(fileName) === format)
  const chosen = wanted.length > 0 ? wanted : entries
  const kinds = new Set(chosen.map(({ fileName }) => formatOfName(fileName)))
  if (kinds.size === 1) return chosen
  throw unclear(`It is not clear which files of the zip to read. ${listing}`, 'Name them with "unzip", as in "*.csv".')
}
