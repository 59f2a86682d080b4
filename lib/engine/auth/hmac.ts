import { createHash, createHmac, randomUUID } from 'node:crypto'
import { InletError } from '../../model/errors'
import type { AuthOf } from '../../model/schema/auth'
import { PLACEHOLDER, type RequestPart } from '../../model/schema/auth/hmac'
import { parseTemplate } from '../../model/syntax/template'
import { hrefOf, targetOf, withoutQuery } from '../http/address'
import { type HttpRequest, headerOf } from '../http/message'
import type { Auth, AuthTools } from './auth'
import { withCredential } from './fixed'
import { credentialOf, sharedKeyOf } from './keys'
import { signing } from './signing'

type Config = AuthOf<'hmac'>
/** Fixed bytes, and the names of placeholders. */
type Pattern = (Buffer | string)[]
type Moment = { timestamp: string; nonce: string }

const TIMESTAMPS: Record<Config['timestamp'], (now: Date) => string> = {
  seconds: (now) => String(Math.floor(now.getTime() / 1000)),
  milliseconds: (now) => String(now.getTime()),
  iso: (now) => now.toISOString(),
  http: (now) => now.toUTCString(),
}

let lastNonce = 0

function increasingNonce(): string {
  lastNonce = Math.max(lastNonce + 1, Date.now() * 1000)
  return String(lastNonce)
}

export async function hmac(config: Config, tools: AuthTools): Promise<Auth> {
  const key = sharedKeyOf(await credentialOf(config.secret, tools), config.secretEncoding, 'secret')
  const message = await patternOf(config.message, tools)
  const hashing = config.bodyHash ?? { of: '{body}', algorithm: 'sha256', encoding: 'hex' }
  const hashed = await patternOf(hashing.of, tools)
  const fields = await fieldsOf(config, tools)
  const isOwnParameter = (entry: string) => fields.some(({ place, name }) => place === 'query' && has(entry, name))

  function fill(pattern: Pattern, request: HttpRequest, moment: Moment, signature = ''): Buffer {
    const parts = { ...partsOf(request), ...moment, signature }
    const bytesOf = (name: string): Buffer => {
      if (name.startsWith('header:')) return signedHeader(request, name.slice('header:'.length))
      if (name !== 'bodyHash') return Buffer.from(parts[name as RequestPart])
      const hash = createHash(hashing.algorithm).update(fill(hashed, request, moment))
      return hashing.encoding === 'binary' ? hash.digest() : Buffer.from(hash.digest(hashing.encoding))
    }
    return Buffer.concat(pattern.map((piece) => (typeof piece === 'string' ? bytesOf(piece) : piece)))
  }

  return signing(tools.masker, (given) => {
    const moment = {
      timestamp: TIMESTAMPS[config.timestamp](new Date()),
      nonce: config.nonce === 'uuid' ? randomUUID() : increasingNonce(),
    }
    // The fields without the signature are added first, so that they are signed. The others follow.
    const withFields = (start: HttpRequest, signature?: string) =>
      fields
        .filter(({ pattern }) => pattern.includes('signature') === (signature !== undefined))
        .reduce(
          (request, { place, name, pattern }) =>
            withCredential(request, place, name, fill(pattern, request, moment, signature).toString()),
          start,
        )
    // A next link may repeat the parameters of the request before it.
    const request = withFields({ ...given, address: withoutQuery(given.address, isOwnParameter) })
    const mac = createHmac(config.algorithm, key).update(fill(message, request, moment))
    const signature = config.encoding === 'HEX' ? mac.digest('hex').toUpperCase() : mac.digest(config.encoding)
    return { request: withFields(request, signature), signature }
  })
}

const has = (query: string, name: string) => new URLSearchParams(query).has(name)

/** Placeholders are looked for in the written text only, so braces in a secret or a parameter stay as they are. */
async function patternOf(template: string, { text }: AuthTools): Promise<Pattern> {
  const pattern: Pattern = []
  for (const part of parseTemplate(template)) {
    if (typeof part === 'string')
      pattern.push(...part.split(PLACEHOLDER).map((piece, index) => (index % 2 ? piece : Buffer.from(piece))))
    else pattern.push(Buffer.from(await text(`{{ ${part.expression} }}`)))
  }
  return pattern
}

/** Headers come last, since they may describe the body and the query. */
function fieldsOf({ body, query, headers }: Config, tools: AuthTools) {
  const places = [['body', body] as const, ['query', query] as const, ['header', headers] as const]
  return Promise.all(
    places.flatMap(([place, fields]) =>
      Object.entries(fields ?? {}).map(async ([name, text]) => ({
        place,
        name,
        pattern: await patternOf(text, tools),
      })),
    ),
  )
}

function partsOf({ method, address, body = '' }: HttpRequest): Omit<Record<RequestPart, string>, keyof Moment> {
  const { origin, path, query } = address
  return { method, url: hrefOf(address), host: new URL(origin).host, path, query, target: targetOf(address), body }
}

function signedHeader({ headers, body }: HttpRequest, name: string): Buffer {
  const value = headerOf(headers, name)
  if (value !== undefined || (body === undefined && /^content-/i.test(name))) return Buffer.from(value ?? '', 'latin1')
  const message = `{header:${name}} is signed, but the request has no such header.`
  throw new InletError({ code: 'auth', message, fix: 'Set it under "headers".' })
}
