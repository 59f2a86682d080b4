import { type KeyObject, randomUUID } from 'node:crypto'
import { CompactSign } from 'jose/jws/compact/sign'
import { stringifyJson } from '../../json/stringify'
import type { JsonObject } from '../../json/value'
import { InletError, messageOf } from '../../model/errors'
import type { AuthOf } from '../../model/schema/auth'
import type { JwtConfig } from '../../model/schema/auth/jwt'
import { parseDuration } from '../../model/syntax/duration'
import { renderJson } from '../expression/render'
import type { Auth, AuthTools } from './auth'
import { withCredential } from './fixed'
import { credentialOf, privateKeyOf, sharedKeyOf } from './keys'
import { signing } from './signing'

/** By curve, or else by type of key. */
const USUAL_ALGORITHMS: Record<string, string> = {
  prime256v1: 'ES256',
  secp384r1: 'ES384',
  secp521r1: 'ES512',
  ed25519: 'EdDSA',
}

export async function jwt(config: AuthOf<'jwt'>, tools: AuthTools): Promise<Auth> {
  const issue = await jwtIssuer(config, tools)
  return signing(tools.masker, async (request) => {
    const token = await issue()
    return {
      request: withCredential(request, 'header', config.tokenHeader, `${config.tokenPrefix} ${token}`),
      signature: token.slice(token.lastIndexOf('.') + 1),
    }
  })
}

/** Reads the key once, and gives a function that makes a new JWT each time. */
export async function jwtIssuer(config: JwtConfig, tools: AuthTools, defaultClaims: JsonObject = {}) {
  const { key, alg } = await keyOf(config, tools)
  const render = (fields: JsonObject = {}) => renderJson(fields, tools.context.scope) as Promise<JsonObject>
  const header = { ...withoutNulls({ typ: 'JWT', ...(await render(config.header)) }), alg }
  const claims = { ...defaultClaims, ...(await render(config.claims)) }
  const lifetime = Math.ceil(parseDuration(config.lifetime) / 1000)

  return async (): Promise<string> => {
    const iat = Math.floor(Date.now() / 1000)
    const payload = withoutNulls({ iat, exp: iat + lifetime, jti: config.jti ? randomUUID() : null, ...claims })
    try {
      return await new CompactSign(Buffer.from(stringifyJson(payload))).setProtectedHeader(header).sign(key)
    } catch (error) {
      const message = `The JWT cannot be signed with ${alg} and this key: ${messageOf(error)}.`
      throw new InletError({ code: 'auth', message, fix: 'Check "key", or leave "algorithm" out to have it chosen.' })
    }
  }
}

async function keyOf(config: JwtConfig, tools: AuthTools): Promise<{ key: KeyObject | Buffer; alg: string }> {
  const { algorithm } = config
  const text = await credentialOf(config.key, tools)
  const isShared = !text.includes('-----BEGIN ') && (algorithm?.startsWith('HS') ?? true)
  if (isShared) return { key: sharedKeyOf(text, config.keyEncoding, 'key'), alg: algorithm ?? 'HS256' }
  const key = privateKeyOf(text, 'key', tools, await credentialOf(config.passphrase, tools))
  const usual = USUAL_ALGORITHMS[key.asymmetricKeyDetails?.namedCurve ?? key.asymmetricKeyType ?? '']
  return { key, alg: algorithm ?? usual ?? 'RS256' }
}

function withoutNulls(fields: JsonObject): JsonObject {
  return Object.fromEntries(Object.entries(fields).filter(([, value]) => value !== null))
}
