// The Link header, by RFC 8288.
import { linkInHeader } from './address'

export interface WebLink {
  url: string
  /** By lower-case name. Of several with one name, the first. */
  parameters: Map<string, string>
}

const TARGET = /[\s,]*<([^>]*)>\s*/y
const PARAMETER = /;\s*([^\s=;,]*)\s*(?:=\s*(?:"((?:[^"\\]|\\.)*)"\s*|([^;,]*)))?/y
const BETWEEN = /,[\s,]*|$/y

/** The links with a relation. Throws SyntaxError if the header is malformed, since a link may then have been missed. */
export function linksIn(header: string, relation: string): WebLink[] {
  let at = 0
  const take = (pattern: RegExp) => {
    pattern.lastIndex = at
    const match = pattern.exec(header)
    if (match) at = pattern.lastIndex
    return match
  }
  const links: WebLink[] = []
  for (take(BETWEEN); at < header.length; ) {
    const target = take(TARGET)?.[1]
    const parameters = new Map<string, string>()
    for (let match = take(PARAMETER); match; match = take(PARAMETER)) {
      const [, written = '', inQuotes, bare = ''] = match
      const name = written.toLowerCase()
      if (name && !parameters.has(name)) parameters.set(name, inQuotes?.replace(/\\(.)/g, '$1') ?? bare.trim())
    }
    if (target === undefined || !take(BETWEEN)) throw new SyntaxError('The Link header cannot be read')
    const relations = parameters.get('rel')?.toLowerCase().split(/\s+/)
    if (relations?.includes(relation.toLowerCase())) links.push({ url: linkInHeader(target), parameters })
  }
  return links
}
