import type { Finding } from '../importer'
import { identifierOf } from '../names'
import { slot } from '../templates'
import { type Operation, PLACEHOLDER } from './operations'
import type { Part } from './part'

export interface Server {
  url: string
  /** What the description says, before another URL took its place. */
  written: string
  part: Part
  findings: Finding[]
}

/** The base URL of an operation. `given` is the user's, which wins. */
export function serverOf({ part: own, shared }: Operation, root: Part, given?: string): Server {
  const servers = [own, shared, root].map((each) => each.get('servers').items()).find((list) => list.length > 0) ?? []
  const [server] = servers
  const part = server ?? (root.get('host').exists ? root.get('host') : root)
  const findings: Finding[] = []
  const written = (server ? withVariables(server, findings) : fromHost(root))
    .replace(/^\/\//, 'https://')
    .replace(/\/+$/, '')
  const isWhole = /^https?:\/\/./i.test(written)
  if (given) {
    const isOrigin = URL.canParse(given) && new URL(given).pathname === '/'
    const base = given.replace(/\/+$/, '')
    return { url: !isWhole && isOrigin && written.startsWith('/') ? base + written : base, written, part, findings: [] }
  }
  if (!isWhole) {
    const message = 'The description does not say on which host the API is.'
    findings.push(part.finding('error', message, 'Give the base URL (on the command line, --url).'))
  } else if (servers.length > 1)
    findings.push(
      part.finding(
        'warning',
        `Of ${servers.length} servers, the first is used: ${written}.`,
        'Give a base URL to use another.',
      ),
    )
  return { url: written, written, part, findings }
}

function withVariables(server: Part, findings: Finding[]): string {
  return (server.text('url') ?? '').trim().replace(PLACEHOLDER, (_, name: string) => {
    const variable = server.get('variables').get(name)
    const value = variable.text('default')
    if (value === undefined) return slot(`params.${identifierOf(name)}`)
    const message = `The server's {${name}} is set to its default, "${value}".`
    findings.push(variable.finding('warning', message, 'Give a base URL to use another.'))
    return value
  })
}

function fromHost(root: Part): string {
  const schemes = root
    .get('schemes')
    .items()
    .map(({ value }) => value)
  const scheme = schemes.includes('http') && !schemes.includes('https') ? 'http' : 'https'
  const host = root.text('host')?.replace(/^https?:\/\/|\/$/g, '')
  return (host ? `${scheme}://${host}` : '') + (root.text('basePath') ?? '').replace(/^(?=[^/])/, '/')
}
