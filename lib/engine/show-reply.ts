import { limits } from './decode/limits'
import type { Reply } from './decode/reply'
import type { Shown } from './reports'

/** A reply for a person to look at. */
export function showReply(reply: Reply): Shown {
  const { format, source } = reply.content
  const { body } = source
  if (format === 'binary') return { text: '', format, truncated: body.size > 0 }
  const text = source.glimpse(body.read(0, Math.min(body.size, limits.sample)))
  return { text, format, truncated: body.size > limits.sample }
}
