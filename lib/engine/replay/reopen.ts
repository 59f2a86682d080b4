import type { Content } from '../decode/content'
import { MB } from '../decode/limits'
import type { Reading } from '../decode/reader'
import { Reply } from '../decode/reply'
import { Body } from '../http/body'
import type { Masker } from '../masker'
import type { Answer } from './recording'

/** Counted in bytes of response. Parsed, one takes several times that. */
export const MOST_PARSED_BYTES = 24 * MB

// Parsing is most of what a replay costs. Nothing here keeps an answer that its recording has let go.
const parsed = new WeakMap<Answer, { key: string; content: Content; reference: WeakRef<Answer> }>()
const oldestFirst = new Map<WeakRef<Answer>, number>()
let parsedBytes = 0

/** Such a body is parsed in one piece, and is then the same whatever its records are. XML learns its shape from them. */
export const isJsonLike = ({ bytes }: Answer) => /^\s*[[{]/.test(bytes.toString('utf8', 0, 64))

/** A recorded answer as a reply. It is parsed once for as long as the way to read it stays the same. */
export async function reopen(answer: Answer, masker: Masker, given: Reading = {}): Promise<Reply> {
  const { request, status, headers, bytes } = answer
  const response = { request, status, headers, body: new Body(bytes) }
  const reading = isJsonLike(answer) ? { ...given, batchesAt: undefined, infersColumns: undefined } : given
  // What is unpacked may be in temporary files, which go when the preview ends.
  if (/^(1f8b|504b)/.test(bytes.toString('hex', 0, 2))) return Reply.open(response, masker, reading)

  const key = JSON.stringify(reading)
  const known = parsed.get(answer)
  const reply =
    known?.key === key ? new Reply(response, masker, known.content) : await Reply.open(response, masker, reading)
  keep(answer, key, reply.content)
  return reply
}

/** To make room, those that were read longest ago are forgotten. */
function keep(answer: Answer, key: string, content: Content): void {
  const reference = parsed.get(answer)?.reference ?? new WeakRef(answer)
  if (!oldestFirst.delete(reference)) parsedBytes += weightOf(answer)
  for (const [oldest, weight] of oldestFirst) {
    if (parsedBytes <= MOST_PARSED_BYTES) break
    const forgotten = oldest.deref()
    if (forgotten) parsed.delete(forgotten)
    oldestFirst.delete(oldest)
    parsedBytes -= weight
  }
  oldestFirst.set(reference, weightOf(answer))
  parsed.set(answer, { key, content, reference })
}

/** An empty body counts too, so that the list cannot grow for ever. */
const weightOf = ({ bytes }: Answer) => bytes.length + 1024
