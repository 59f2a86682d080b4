// The package's main file loads its parts in a way that bundlers cannot follow.
import {
  findNodeAtLocation,
  type Node,
  type ParseError,
  type ParseOptions,
  parseTree,
  printParseErrorCode,
} from 'jsonc-parser/lib/esm/main.js'
import { LineCounter } from 'yaml'
import type { KeyPath, Place } from '../model/errors'
import type { Locate } from '../model/source-file'

export type Fault = { place: Place; fault: string }

/** A JSON text's syntax, with a way from any value back to its line. */
export function readJsonTree(
  text: string,
  file: string,
  options: ParseOptions,
): { tree: Node; locate: Locate } | Fault {
  const lines = new LineCounter()
  for (const { index } of `\n${text}`.matchAll(/\n/g)) lines.addNewLine(index)
  const placeAt = (offset: number, path: KeyPath = []) => ({ file, line: lines.linePos(offset).line, path })
  const errors: ParseError[] = []
  const tree = parseTree(text, errors, options)
  const [first] = errors
  if (first) {
    const fault = printParseErrorCode(first.error).replace(/\B[A-Z]/g, ' $&')
    return { place: placeAt(first.offset), fault: fault.toLowerCase() }
  }
  if (!tree) return { place: placeAt(0), fault: 'it is empty' }
  return { tree, locate: (...path) => placeAt(offsetOf(tree, path), path) }
}

/** Where the deepest existing part of a path starts. */
function offsetOf(node: Node, [key, ...rest]: KeyPath): number {
  const child =
    key === undefined ? undefined : findNodeAtLocation(node, [node.type === 'array' ? Number(key) : String(key)])
  return child ? offsetOf(child, rest) : node.parent?.type === 'property' ? node.parent.offset : node.offset
}
