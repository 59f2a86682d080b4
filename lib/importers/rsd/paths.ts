// The paths of an RSD file, and how Inlet spells them.
import { pointerOf } from '../../model/syntax/path'

export type Format = 'json' | 'xml'
/** A name, `*`, an index from 0, or in XML `@attribute`. */
export type Key = string | number

export interface Path {
  isAbsolute: boolean
  keys: Key[]
}

/** Undefined for a path with a filter, a function or a step to any depth. */
export function parsePath(written: string, format: Format): Path | undefined {
  const text = written.trim()
  const isDotted = /^\$(?:$|[.[])/.test(text)
  if (text.length > 2000 || /\.\./.test(text) || (format === 'xml' && text.includes('//'))) return undefined
  const name = isDotted ? String.raw`[^./[\]]+` : format === 'xml' ? String.raw`@?[^/[\]@]+` : String.raw`[^/[\]]+`
  const part = new RegExp(String.raw`\[(\d+)\]|\['([^']*)'\]|\[\*?\]|(${name})|[/.]`, 'y')
  const keys: Key[] = []
  for (part.lastIndex = isDotted ? 1 : 0; part.lastIndex < text.length; ) {
    const found = part.exec(text)
    if (!found) return undefined
    const [, index, quoted, plain] = found
    const key = index === undefined ? (quoted ?? plain) : Number(index)
    if (key !== undefined && key !== '.' && key !== 'text()') keys.push(key)
  }
  const isAbsolute = isDotted || text.startsWith('/')
  // The JSON provider puts a root of this name around the document.
  if (format === 'json' && isAbsolute && !isDotted && keys[0] === 'json') keys.shift()
  return { isAbsolute, keys }
}

const bare = (key: Key | undefined) => String(key).replace(/^\w+:/, '').toLowerCase()

/** How many keys two paths share at their start. */
export function sharedBy(a: Key[], b: Key[]): number {
  const differs = a.findIndex((key, at) => at >= b.length || (bare(key) !== bare(b[at]) && key !== '*'))
  return differs < 0 ? a.length : differs
}

export const startsWith = (keys: Key[], start: Key[]) => sharedBy(start, keys) === start.length

export function relativePathOf(keys: Key[], format: Format): string {
  if (format === 'json') return pointerOf(keys) || '/'
  const steps = keys.map((key) => (typeof key === 'number' ? `[${key + 1}]` : `/${key}`))
  return steps.join('').replace(/^\//, '') || '.'
}

export const absolutePathOf = (keys: Key[], format: Format) =>
  format === 'json' ? relativePathOf(keys, format) : `/${relativePathOf(keys, format)}`

/** RSD paths do not say where the lists are. An expression passes through them, where a JSON Pointer finds nothing. */
export const mayPassList = (keys: Key[]) =>
  keys.some((key, at) => typeof key === 'string' && typeof keys[at + 1] === 'string') || keys.includes('*')

/** What follows `record` or `response.body` in an expression. Undefined if a name cannot be written there. */
export function accessorOf(keys: Key[]): string | undefined {
  if (keys.some((key) => String(key).includes('`'))) return undefined
  const isPlain = (key: string) => /^(?!(?:and|or|in|true|false|null|function)$)(?:[A-Za-z_]\w*|\*)$/.test(key)
  return keys.map((key) => (typeof key === 'number' ? `[${key}]` : isPlain(key) ? `.${key}` : `.\`${key}\``)).join('')
}
