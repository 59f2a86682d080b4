// JSON as DataWorks takes it: with comments, trailing commas, and variables where a number would stand.

import type { Node } from 'jsonc-parser'
import { numberFromText } from '../../json/exact'
import { fieldOf, type Json } from '../../json/value'
import type { Place } from '../../model/errors'
import { MAX_FILE_CHARACTERS } from '../../model/read-yaml'
import { type Locate, within } from '../../model/source-file'
import { type Fault, readJsonTree } from '../json-tree'
import { plainLines } from '../text'

export interface Written<T = Json | undefined> {
  value: T
  at: Locate
}

/** Starts a string that was written with no quotes, as `${page}` is in `{"page": ${page}}`. */
export const UNQUOTED = '\uf8f0'

const MAX_DEPTH = 100
const TOKEN =
  /"[^"\\\n]*(?:\\.[^"\\\n]*)*"?|\/\/.*|\/\*[\s\S]*?(?:\*\/|$)|(?<![\w.-])(?:[\w.-]*\$\{[^{}"\\\n]{1,200}\})+[\w.-]*|[[\]{}\u00a0\u3000]/g

export function readJson(written: string, file: string): Written<Json> | Fault {
  if (written.length > MAX_FILE_CHARACTERS)
    return { place: { file, line: 1, path: [] }, fault: 'it is larger than 5 MB' }
  let [depth, deepest] = [0, 0]
  const text = plainLines(written)
    .replace(/^```\w*$/gm, '')
    .replace(TOKEN, (token) => {
      if (token === '[' || token === '{') deepest = Math.max(deepest, ++depth)
      else if (token === ']' || token === '}') depth = Math.max(0, depth - 1)
      // Examples that are copied from a web page are indented with wide or no-break spaces.
      else if (!token.trim()) return ' '
      else if (!/^["/]/.test(token)) return `"${UNQUOTED}${token}"`
      return token
    })
  const tooDeep = { place: { file, line: 1, path: [] }, fault: `it is nested more than ${MAX_DEPTH} levels deep` }
  if (deepest > MAX_DEPTH) return tooDeep
  try {
    const read = readJsonTree(text, file, { allowTrailingComma: true })
    return 'fault' in read ? read : { value: plain(read.tree, text), at: read.locate }
  } catch {
    // Brackets that do not match can nest deeper than their count says.
    return tooDeep
  }
}

function plain(node: Node, text: string): Json {
  const { type, offset, length, children = [] } = node
  if (type === 'number') return numberFromText(text.slice(offset, offset + length))
  if (type === 'array') return children.map((child) => plain(child, text))
  if (type !== 'object') return node.value
  return Object.fromEntries(
    children.map(({ children: [key, value] = [] }) => [key?.value, value ? plain(value, text) : null]),
  )
}

/** JSON that stands as text inside other JSON. All of it is on the line of that text. */
export function readInner(text: string, place: Place): Written<Json> | Fault {
  const read = readJson(text, place.file)
  return 'fault' in read ? { ...read, place } : { value: read.value, at: () => place }
}

export function partOf({ value, at }: Written<unknown>, ...keys: string[]): Written {
  return { value: keys.reduce<Json | undefined>(fieldOf, value as Json), at: within(at, ...keys) }
}

export function elementsOf({ value, at }: Written): Written[] {
  return Array.isArray(value) ? value.map((item, index) => ({ value: item, at: within(at, index) })) : []
}

/** Empty unless there is text at those keys. */
export function textAt(written: Written, ...keys: string[]): string {
  const { value } = partOf(written, ...keys)
  return typeof value === 'string' ? value : ''
}
