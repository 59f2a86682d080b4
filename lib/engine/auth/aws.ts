import aws4 from 'aws4'
import type { AuthOf } from '../../model/schema/auth'
import { encodeComponent, encodePairs, targetOf } from '../http/address'
import { headerValue } from '../http/draft'
import { withHeaders } from '../http/message'
import type { Auth, AuthTools } from './auth'
import { credentialOf } from './keys'
import { signing } from './signing'

// AWS insists on these. The rest are left unsigned, since a proxy may alter them.
const SIGNED_HEADER = /^(host|content-type|x-amz-.*)$/i

export async function awsSigV4(config: AuthOf<'awsSigV4'>, tools: AuthTools): Promise<Auth> {
  const setting = async (template: string) => headerValue('Authorization', await tools.text(template))
  const credentials = {
    accessKeyId: await setting(config.accessKeyId),
    secretAccessKey: (await credentialOf(config.secretAccessKey, tools)).trim(),
    sessionToken: headerValue('X-Amz-Security-Token', await credentialOf(config.sessionToken, tools)),
  }
  const scope = { region: await setting(config.region), service: await setting(config.service) }

  return signing(tools.masker, (request) => {
    const { origin, path, query } = request.address
    // Left to itself, aws4 signs another spelling of a target with marks such as [ than the one that is sent.
    const address = {
      origin,
      path: path.replace(/[^\w;,/:@&=+$.!~*'()%-]|%(?![\da-f]{2})/gi, encodeComponent),
      query: encodePairs([...new URLSearchParams(query)]),
    }
    const { method, body } = request
    const signed = Object.entries(request.headers).filter(([name]) => SIGNED_HEADER.test(name))
    const headers = Object.fromEntries(signed.map(([name, value]) => [name.toLowerCase(), value]))
    const result = aws4.sign(
      { ...scope, host: new URL(origin).host, path: targetOf(address), method, headers, body },
      credentials,
    )
    const added = Object.fromEntries(Object.entries(result.headers ?? {}).map(([name, value]) => [name, String(value)]))
    return { request: withHeaders({ ...request, address }, added), signature: added.Authorization?.slice(-64) ?? '' }
  })
}
