// A keystroke in a form changes one scalar. Reading and writing the whole text for each would lag in a long source.
import { isCollection, isScalar, parseDocument, stringify } from 'yaml'
import type { KeyPath } from '../model/errors'

/** A text, what it reads as, and where in it the scalar that was last typed into stands. */
export interface Typed {
  text: string
  values: unknown
  slot?: { id: string; start: number; end: number }
}

function slotOf(text: string, path: KeyPath): Typed['slot'] {
  const document = parseDocument(text)
  let node: unknown = document.contents
  for (const key of path) {
    // What has an anchor is read in other places too.
    if (!isCollection(node) || node.anchor) return undefined
    node = node.get(key, true)
  }
  if (document.errors.length > 0 || !isScalar(node) || node.anchor || node.tag || !node.range) return undefined
  const [start, end] = node.range
  const isOneLine = end > start && !text.slice(start, end).includes('\n')
  return isOneLine ? { id: JSON.stringify(path), start, end } : undefined
}

function withValue(values: unknown, [key, ...rest]: KeyPath, value: unknown): unknown {
  if (key === undefined) return value
  const inner = withValue(Reflect.get(values as object, key), rest, value)
  return Array.isArray(values) ? values.with(Number(key), inner) : { ...(values as object), [key]: inner }
}

/** Replaces a scalar where it stands. Undefined if it is not there yet, or cannot be replaced on its own. */
export function typeInto(
  { text, values, slot: last }: Typed,
  path: KeyPath,
  value: string | bigint,
): Typed | undefined {
  // What is fit to stand in a one-line list is fit to stand anywhere.
  const list = stringify([value], { collectionStyle: 'flow', flowCollectionPadding: false, lineWidth: 0 })
  const written = list.slice(1, -2)
  const slot = last?.id === JSON.stringify(path) ? last : slotOf(text, path)
  if (!slot || written.includes('\n')) return undefined
  return {
    text: text.slice(0, slot.start) + written + text.slice(slot.end),
    values: withValue(values, path, value),
    slot: { ...slot, end: slot.start + written.length },
  }
}
