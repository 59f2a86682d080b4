// OAuth 1.0a, by RFC 5849.
import { createHmac, randomBytes, sign } from 'node:crypto'
import { InletError } from '../../model/errors'
import type { AuthOf } from '../../model/schema/auth'
import { encodeComponent, type Pairs, resolve, withoutQuery, withQuery } from '../http/address'
import { FORM, headerValue } from '../http/draft'
import { type HttpRequest, headerOf, mediaTypeOf, withHeaders } from '../http/message'
import type { Auth, AuthTools } from './auth'
import { quoted } from './challenges'
import { credentialOf, privateKeyOf } from './keys'
import { signing } from './signing'

type Config = AuthOf<'oauth1'>

const PROTOCOL_PARAMETER = /^oauth_(consumer_key|token|signature|signature_method|timestamp|nonce|version)=/

export async function oauth1(config: Config, tools: AuthTools): Promise<Auth> {
  const token = (await credentialOf(config.token, tools)).trim()
  const fixed: Pairs = [
    ['oauth_consumer_key', (await tools.text(config.consumerKey)).trim()],
    ['oauth_signature_method', config.signatureMethod],
    ['oauth_version', '1.0'],
  ]
  if (token) fixed.push(['oauth_token', token])
  const realm = config.realm === undefined ? [] : [`realm=${quoted(await tools.text(config.realm))}`]
  const signatureOf = await signerOf(config, tools)

  return signing(tools.masker, (given) => {
    // A next link may repeat the parameters of the request before it.
    const request = { ...given, address: withoutQuery(given.address, (entry) => PROTOCOL_PARAMETER.test(entry)) }
    const parameters: Pairs = [
      ...fixed,
      ['oauth_timestamp', String(Math.floor(Date.now() / 1000))],
      ['oauth_nonce', randomBytes(16).toString('hex')],
    ]
    const signature = signatureOf(baseStringOf(request, parameters))
    parameters.push(['oauth_signature', signature])
    if (config.in === 'query')
      return { signature, request: { ...request, address: withQuery(request.address, parameters) } }
    const fields = [...realm, ...parameters.map(([name, value]) => `${name}="${encode(value)}"`)]
    const authorization = headerValue('Authorization', `OAuth ${fields.join(', ')}`)
    return { signature, request: withHeaders(request, { authorization }) }
  })
}

export async function signerOf(config: Config, tools: AuthTools): Promise<(baseString: string) => string> {
  const method = config.signatureMethod
  const hash = method.endsWith('SHA256') ? 'sha256' : 'sha1'
  const secrets = [await credentialOf(config.consumerSecret, tools), await credentialOf(config.tokenSecret, tools)]
  const shared = secrets.map((secret) => encode(secret.trim())).join('&')
  if (method === 'PLAINTEXT') return () => shared
  if (method.startsWith('HMAC')) return (text) => createHmac(hash, shared).update(text).digest('base64')
  const key = privateKeyOf(await credentialOf(config.privateKey, tools), 'privateKey', tools)
  if (key.asymmetricKeyType !== 'rsa') {
    const fix = 'Use the RSA key whose public half the API was given.'
    throw new InletError({ code: 'auth', message: `"privateKey" is not an RSA key, which ${method} needs.`, fix })
  }
  return (text) => sign(hash, Buffer.from(text), key).toString('base64')
}

export function baseStringOf({ method, address, headers, body }: HttpRequest, protocol: Pairs): string {
  const form = mediaTypeOf(headers) === FORM ? body : ''
  const given = `${address.query}&${form ?? ''}`.split('&').filter(Boolean)
  const parameters = [
    ...given.map((entry) => (/^([^=]*)=?(.*)$/s.exec(entry) ?? []).slice(1).map(respell)),
    ...protocol.map((pair) => pair.map(encode)),
  ]
    // A space sorts before every encoded character, so this orders by name and then by value.
    .map((pair) => pair.join(' '))
    .sort()
    .join('&')
    .replaceAll(' ', '=')
  const host = headerOf(headers, 'host')
  const origin = host ? resolve(address.origin.replace(/\/\/.*/, () => `//${host}`)).origin : address.origin
  return [method, origin + address.path, parameters].map(encode).join('&')
}

/** From a form's encoding to this one, byte by byte, since the bytes need not be UTF-8. */
function respell(text: string): string {
  return text.replace(/%([\da-f]{2})|%|[^%]+/gi, (part, hex?: string) => {
    if (hex === undefined) return encode(part.replaceAll('+', ' '))
    const byte = Number.parseInt(hex, 16)
    return byte < 0x80 ? encode(String.fromCharCode(byte)) : part.toUpperCase()
  })
}

function encode(text: string): string {
  return encodeComponent(text).replace(/[!'()*]/g, (mark) => `%${mark.charCodeAt(0).toString(16).toUpperCase()}`)
}
