import { limits } from '../decode/limits'
import type { Reading } from '../decode/reader'
import { Reply } from '../decode/reply'
import { Body } from '../http/body'
import type { Masker } from '../masker'
import type { Answer } from './recording'

// Parsing is most of what a replay costs.
const opened = new WeakMap<Answer, { key: string; reply: Promise<Reply> }>()

/** A recorded answer as a reply. It is parsed once for as long as the way to read it stays the same. */
export function reopen(answer: Answer, masker: Masker, reading: Reading = {}): Promise<Reply> {
  const { request, status, headers, bytes } = answer
  // JSON that is parsed in one piece is the same whatever its records are. XML learns its shape from them.
  const isWhole = bytes.length <= limits.inMemory && /^\s*[[{]/.test(bytes.toString('utf8', 0, 64))
  const key = JSON.stringify([{ ...reading, batchesAt: isWhole ? undefined : reading.batchesAt }, masker.known.length])
  const known = opened.get(answer)
  if (known?.key === key) return known.reply
  const reply = Reply.open({ request, status, headers, body: new Body(bytes) }, masker, reading)
  // What is unpacked may be in temporary files, which go when the preview ends.
  const isPacked = /^(1f8b|504b)/.test(bytes.toString('hex', 0, 2))
  if (!isPacked) opened.set(answer, { key, reply })
  return reply
}
