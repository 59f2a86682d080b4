import { randomBytes } from 'node:crypto'
import type { AuthOf } from '../../model/schema/auth'
import { cookiesOf, withCookies } from '../http/cookies'
import { headerValue } from '../http/draft'
import { type HttpRequest, type HttpResponse, headerOf, withHeaders } from '../http/message'
import type { Auth, AuthTools } from './auth'
import { challengesOf, parseChallenges } from './challenges'
import { answerDigest, type Nonce, strongestDigest } from './digest-answer'
import { credentialOf } from './keys'

const MOST_CHALLENGES = 3

export async function digest(config: AuthOf<'digest'>, tools: AuthTools): Promise<Auth> {
  const username = headerValue('Authorization', await tools.text(config.username))
  const password = Buffer.from(await credentialOf(config.password, tools)).toString('latin1')
  // A nonce serves one request at a time, because a server may refuse counts that arrive out of order.
  const idle: Nonce[] = []
  let latest: Nonce | undefined

  function nonceOf(parameters: Nonce['parameters'], response: HttpResponse): Nonce {
    // Some servers give everyone the same nonce for a while, and its count must not start again.
    if (!latest || latest.parameters.get('nonce') !== parameters.get('nonce'))
      latest = { parameters, count: 0, cnonce: randomBytes(16).toString('hex'), cookies: cookiesOf(response) }
    return latest
  }

  function answering(request: HttpRequest, nonce: Nonce) {
    nonce.count++
    const authorization = answerDigest(request, nonce, username, password)
    return withHeaders(withCookies(request, nonce.cookies), { authorization })
  }

  return {
    async send(request, send) {
      let nonce = idle.pop()
      for (let challenges = 0; ; challenges++) {
        const response = await send(nonce ? answering(request, nonce) : request)
        if (nonce && response.status !== 401) idle.push(successorOf(nonce, response))
        const offered = strongestDigest(challengesOf(response))
        // Unless the server calls it stale, a new nonce that is refused means a wrong password.
        const worthAnswering = challenges === 0 || /^true$/i.test(offered?.get('stale') ?? '')
        if (!offered || !worthAnswering || challenges === MOST_CHALLENGES) return response
        response.body.discard()
        nonce = nonceOf(offered, response)
      }
    },
  }
}

function successorOf(nonce: Nonce, { headers }: HttpResponse): Nonce {
  const [info] = parseChallenges(`Digest ${headerOf(headers, 'authentication-info') ?? ''}`)
  const next = info?.parameters.get('nextnonce')
  if (!next || next === nonce.parameters.get('nonce')) return nonce
  return { ...nonce, parameters: new Map(nonce.parameters).set('nonce', next), count: 0 }
}
