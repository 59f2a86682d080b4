import { md4 } from 'hash-wasm'
import type { AuthOf } from '../../model/schema/auth'
import { cookiesOf, withCookies } from '../http/cookies'
import { type HttpRequest, withHeaders } from '../http/message'
import type { Auth, AuthTools } from './auth'
import { challengesOf } from './challenges'
import { credentialOf } from './keys'
import { authenticateMessage, negotiateMessage, readChallenge, utf16 } from './ntlm-messages'

export async function ntlm(config: AuthOf<'ntlm'>, tools: AuthTools): Promise<Auth> {
  const written = (await tools.text(config.username)).trim()
  const [, domain, user = written] = /^([^\\]+)\\+(.+)$/.exec(written) ?? []
  const account = {
    user,
    domain: domain ?? (await tools.text(config.domain ?? '')),
    workstation: await tools.text(config.workstation ?? ''),
    // OpenSSL 3 has MD4 only in its legacy provider.
    passwordHash: Buffer.from(await md4(utf16(await credentialOf(config.password, tools))), 'hex'),
  }
  return {
    needsOneSocket: true,
    async send(request, send) {
      const response = await send(carrying(request, negotiateMessage()))
      const token = challengesOf(response).find(({ scheme }) => scheme === 'ntlm')?.token
      if (!token) return response
      response.body.discard()
      const answer = authenticateMessage(account, readChallenge(Buffer.from(token, 'base64')))
      // A load balancer may keep the handshake on one server by a cookie.
      return send(carrying(withCookies(request, cookiesOf(response)), answer))
    },
  }
}

function carrying(request: HttpRequest, message: Buffer): HttpRequest {
  return withHeaders(request, { authorization: `NTLM ${message.toString('base64')}` })
}
