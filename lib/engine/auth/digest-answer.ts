// The arithmetic of Digest authentication (RFC 7616). All text here is bytes, one to a character, as in headers.
import { createHash } from 'node:crypto'
import { InletError } from '../../model/errors'
import { targetOf } from '../http/address'
import type { HttpRequest } from '../http/message'
import { type Challenge, quoted } from './challenges'

type Parameters = Challenge['parameters']

/** A server's challenge, and how far it has been used. */
export interface Nonce {
  parameters: Parameters
  count: number
  cnonce: string
  /** Those that came with the challenge: a server may keep its nonces in a session. */
  cookies?: Record<string, string>
}

/** Strongest first. */
const HASHES = new Map([
  ['SHA-512-256', 'sha512-256'],
  ['SHA-256', 'sha256'],
  ['MD5', 'md5'],
])

const algorithmOf = (parameters: Parameters) => (parameters.get('algorithm') ?? 'MD5').toUpperCase()
const hashOf = (parameters: Parameters) => HASHES.get(algorithmOf(parameters).replace(/-SESS$/, ''))

export function strongestDigest(challenges: Challenge[]): Parameters | undefined {
  const offers = challenges.filter(({ scheme }) => scheme === 'digest').map(({ parameters }) => parameters)
  const [strongest] = [...HASHES.values()].flatMap((hash) => offers.filter((offer) => hashOf(offer) === hash))
  if (strongest || offers.length === 0) return strongest
  throw new InletError({
    code: 'auth',
    message: `The server asks for Digest with ${offers.map(algorithmOf).join(' or ')}, which Inlet does not have.`,
    fix: `Have the server offer one of ${[...HASHES.keys()].join(', ')}.`,
  })
}

/** The value of the Authorization header. */
export function answerDigest(request: HttpRequest, use: Nonce, username: string, password: string): string {
  const { parameters, cnonce } = use
  const hash = (...parts: string[]) =>
    createHash(hashOf(parameters) as string)
      .update(parts.join(':'), 'latin1')
      .digest('hex')
  const [realm = '', nonce = '', opaque] = ['realm', 'nonce', 'opaque'].map((name) => parameters.get(name))
  const offered = parameters
    .get('qop')
    ?.toLowerCase()
    .split(/[\s,]+/)
  const qop = ['auth', 'auth-int'].find((each) => offered?.includes(each))
  const uri = targetOf(request.address)
  const count = use.count.toString(16).padStart(8, '0')
  const isSession = algorithmOf(parameters).endsWith('-SESS')
  const hidesUser = /^true$/i.test(parameters.get('userhash') ?? '')

  const account = hash(username, realm, password)
  const secret = isSession ? hash(account, nonce, cnonce) : account
  const body = qop === 'auth-int' ? [hash(Buffer.from(request.body ?? '').toString('latin1'))] : []
  const response = hash(secret, nonce, ...(qop ? [count, cnonce, qop] : []), hash(request.method, uri, ...body))

  const fields = {
    username: quoted(hidesUser ? hash(username, realm) : username),
    realm: quoted(realm),
    nonce: quoted(nonce),
    uri: quoted(uri),
    algorithm: parameters.get('algorithm'),
    qop,
    nc: qop && count,
    cnonce: (qop || isSession) && quoted(cnonce),
    response: quoted(response),
    opaque: opaque !== undefined && quoted(opaque),
    userhash: hidesUser,
  }
  const given = Object.entries(fields).filter(([, value]) => value)
  return `Digest ${given.map(([name, value]) => `${name}=${value}`).join(', ')}`
}
