import type { Json } from '../../json/value'
import type { Call } from '../../model/schema/call'
import type { Reply } from '../decode/reply'
import { recordsOf } from './records'

/** The records of one response. A large one, or a zip of several files, brings only its first ones at once. */
export interface Batches {
  records: Json[]
  rest?: AsyncIterable<Json[]>
}

/** The first batch has at least `least` records, if there are that many. */
export async function batchesOf(reply: Reply, given: Call['records'], least = 1): Promise<Batches> {
  if (!reply.content.streamed && !reply.hasSeveralFiles) return { records: recordsOf(reply, given) }
  const rest = allBatches(reply, given)
  let records: Json[] = []
  while (records.length < least) {
    const next = await rest.next()
    if (next.done) return { records }
    records = records.concat(next.value)
  }
  return { records, rest }
}

async function* allBatches(reply: Reply, given: Call['records']): AsyncGenerator<Json[]> {
  for await (const file of reply.files()) {
    const { unreadable, content } = file
    if (unreadable) throw unreadable
    if (!content.streamed) yield recordsOf(file, given)
    try {
      for await (const batch of content.streamed?.batches() ?? []) if (batch.length > 0) yield batch
    } catch (error) {
      throw file.explain(error)
    }
  }
}

/** The same records, no more than `most` at a time, so that a reader can stop early. */
export function inPieces({ records, rest }: Batches, most = Infinity): Batches {
  if (records.length <= most) return { records, rest }
  async function* pieces() {
    for (let at = most; at < records.length; at += most) yield records.slice(at, at + most)
    if (rest) yield* rest
  }
  return { records: records.slice(0, most), rest: pieces() }
}
