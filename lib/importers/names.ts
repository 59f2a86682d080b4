import { operationOf } from '../engine/detect/graphql'
import type { Json } from '../json/value'

/** A file's base name, fit to name a source, a sync or a table. */
export function nameOfFile(path: string): string {
  const base = path.replace(/^.*[\\/]/, '').replace(/(?<=.)\.[^.]*$/, '')
  const name = base.toLowerCase().replace(/[^\p{L}\p{N}]+/gu, '_')
  return name.replace(/^_|_$/g, '') || 'source'
}

// JSONata reads these as words of its own, even after a dot.
const KEYWORDS = /^(and|or|in|true|false|null|function|__proto__)$/

/** Another tool's name for a variable or a secret, as one that an expression can hold. */
export function identifierOf(name: string): string {
  const word = name.replace(/\W/g, '_').replace(/^(?=\d|$)/, '_')
  return KEYWORDS.test(word) ? `${word}_` : word
}

/** `name`, or the first of `name_2`, `name_3`… that is free. */
export function freeName(name: string, isTaken: (name: string) => boolean): string {
  let candidate = name
  for (let number = 2; isTaken(candidate); number++) candidate = `${name}_${number}`
  return candidate
}

const HOST_NOISE = new Set(['api', 'www', 'app', 'rest', 'co', 'com', 'org', 'gov', 'ac'])

/** Makes text fit to name a schema, a table or a secret. */
export function toName(text: string, fallback: string): string {
  const name = text
    .toLowerCase()
    .replace(/[^a-z0-9]+/g, '_')
    .replace(/^[\d_]+|_$/g, '')
  return name.slice(0, 48) || fallback
}

/** The last word of a path that is not an id: `/users/42/line-items.json` gives `line_items`. */
export function nameOfPath(path: string): string {
  // `/users/delta` is about users.
  const resource =
    path
      .replace(/(?<=\/[a-z]\w*)\/delta(\(\))?$/i, '')
      .split('/')
      .findLast((segment) => /^[a-z]/i.test(segment)) ?? ''
  return toName(resource.replace(/\.\w+$/, ''), 'records')
}

/** The first field of a GraphQL request's query, since its path says only "graphql". */
export function nameOfQuery(json: Json | undefined): string | undefined {
  const selection = operationOf(json)
    ?.replace(/#.*/g, '')
    .replace(/^[^({]*\([^)]*\)/, '')
  const field = /\{\s*(\w+)/.exec(selection ?? '')?.[1]
  return field && toName(field.replace(/(?<=[a-z])(?=[A-Z])/g, '_'), 'records')
}

export function nameOfHost(host: string): string {
  if (/^[\d.]+$|^\[|^localhost$/.test(host)) return 'local'
  const labels = host.split('.')
  const telling = labels.slice(0, Math.max(1, labels.length - 1)).findLast((label) => !HOST_NOISE.has(label))
  return toName(telling ?? '', 'source')
}
