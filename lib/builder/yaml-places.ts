import { isMap, isNode, isSeq, parseDocument } from 'yaml'
import type { KeyPath } from '../model/errors'
import { nameOf } from './edit-yaml'

/** The keys that lead to a position in a text, which may be half typed. */
export function pathAtOffset(text: string, offset: number): KeyPath {
  const startsBefore = (node: unknown) => isNode(node) && (node.range?.[0] ?? 0) <= offset
  function under(node: unknown): KeyPath {
    if (isMap(node)) {
      const pair = node.items.findLast(({ key }) => startsBefore(key))
      return pair ? [nameOf(pair.key), ...under(pair.value)] : []
    }
    const index = isSeq(node) ? node.items.findLastIndex(startsBefore) : -1
    return isSeq(node) && index >= 0 ? [index, ...under(node.items[index])] : []
  }
  return under(parseDocument(text).contents)
}

/** The part of `before` to replace, and with what, to get `after`. It is made of whole lines. */
export function differingSpan(before: string, after: string) {
  if (before === after) return undefined
  let start = 0
  while (before[start] === after[start]) start++
  start = start === 0 ? 0 : before.lastIndexOf('\n', start - 1) + 1
  let tail = 0
  while (tail < Math.min(before.length, after.length) - start && before.at(-1 - tail) === after.at(-1 - tail)) tail++
  while (tail > 0 && before.at(-tail) !== '\n') tail--
  return { start, end: before.length - tail, text: after.slice(start, after.length - tail) }
}
