import { batchesOf } from './calls/batches'
import { asFault } from './decode/content'
import { limits } from './decode/limits'
import type { Reply } from './decode/reply'
import type { SampleNode, Shown } from './reports'

const SHOWN_ROWS = 20

/** A reply for a person to look at, and to click in. */
export async function showReply(reply: Reply): Promise<Shown> {
  const { format, source } = reply.content
  const { body } = source
  if (format === 'binary') return { text: '', format, truncated: body.size > 0 }
  const text = source.glimpse(body.read(0, Math.min(body.size, limits.sample)))
  const tree = await treeOf(reply, text).catch((error) => void asFault(error))
  return { text, format, truncated: body.size > limits.sample, tree }
}

async function treeOf(reply: Reply, text: string): Promise<SampleNode | undefined> {
  const { format } = reply.content
  if (format === 'xml') return (await import('./decode/xml/tree')).xmlTree(text)
  if (format === 'html') return (await import('./decode/html-tree')).htmlTree(text)
  if (format !== 'csv' || reply.unreadable) return undefined
  const { records } = await batchesOf(reply, '', SHOWN_ROWS)
  const children = records.slice(0, SHOWN_ROWS).map((record, index) => ({
    label: `row ${index + 1}`,
    path: '/',
    repeats: true,
    children: Object.entries(record as Record<string, string | null>).map(([label, value]) => ({
      label,
      path: label,
      value,
    })),
  }))
  return { label: 'response', path: '/', children }
}
