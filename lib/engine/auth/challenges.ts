// The syntax of WWW-Authenticate and its kin (RFC 9110, section 11).
import { type HttpResponse, headerOf } from '../http/message'

export interface Challenge {
  /** In lower case, as are the names of the parameters. */
  scheme: string
  parameters: Map<string, string>
  /** What a scheme such as NTLM has in place of parameters. */
  token?: string
}

const ITEM = /(?:[^,"]|"(?:[^"\\]|\\.)*"?)+/g
const SCHEME = /^([^\s=]+)(?:\s+(?![\s=])|$)/
const PARAMETER = /^([^\s=]+)\s*=\s*(?:"((?:[^"\\]|\\.)*)"|([^\s="]\S*))$/

export function challengesOf({ status, headers }: HttpResponse): Challenge[] {
  return status === 401 ? parseChallenges(headerOf(headers, 'www-authenticate') ?? '') : []
}

/** Commas part both the challenges and their parameters, so a challenge starts at a word that has no "=". */
export function parseChallenges(header: string): Challenge[] {
  const challenges: Challenge[] = []
  for (const [written] of header.matchAll(ITEM)) {
    const item = written.trim()
    const [start = '', scheme] = SCHEME.exec(item) ?? []
    if (scheme) challenges.push({ scheme: scheme.toLowerCase(), parameters: new Map() })
    const challenge = challenges.at(-1)
    const rest = item.slice(start.length)
    const [, name, inQuotes, bare = ''] = PARAMETER.exec(rest) ?? []
    if (name) challenge?.parameters.set(name.toLowerCase(), inQuotes?.replace(/\\(.)/g, '$1') ?? bare)
    else if (challenge && scheme && rest) challenge.token = rest
  }
  return challenges
}

export function quoted(text: string): string {
  return `"${text.replace(/["\\]/g, '\\$&')}"`
}
