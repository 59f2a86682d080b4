// A small OAuth 2 server (RFC 6749 and 7636), on which to try Connect.
import { createHash, randomBytes } from 'node:crypto'
import { Expiring } from '../system/expiring'
import { consentPage } from './consent-page'
import { json, Refusal } from './respond'

/** Public on purpose, like the demo's token. */
export const DEMO_CLIENT = { clientId: 'demo-client', clientSecret: 'demo-secret-1357' }

const ACCESS_SECONDS = 600
const codes = new Expiring<{ challenge: string; redirectUri: string }>('demo codes', 60_000)
const accessTokens = new Expiring<true>('demo access tokens', ACCESS_SECONDS * 1000)
const refreshTokens = new Expiring<true>('demo refresh tokens', 30 * 86_400_000)

export const isAccessToken = (token: string) => accessTokens.get(token) === true

function issue<T>(kept: Expiring<T>, value: T): string {
  const token = randomBytes(24).toString('base64url')
  kept.set(token, value)
  return token
}

/** GET asks the user, and the page posts the decision back to the same address. */
export async function authorize({ searchParams: query, host }: URL, request: Request): Promise<Response> {
  const redirectUri = query.get('redirect_uri') ?? ''
  const challenge = query.get('code_challenge')
  if (query.get('client_id') !== DEMO_CLIENT.clientId)
    throw new Refusal(400, `client_id must be ${DEMO_CLIENT.clientId}.`)
  if (!URL.canParse(redirectUri) || new URL(redirectUri).host !== (request.headers.get('host') ?? host))
    throw new Refusal(400, 'redirect_uri must be on this host.')

  function back(answer: Record<string, string>): Response {
    const location = new URL(redirectUri)
    location.search = String(new URLSearchParams({ ...answer, state: query.get('state') ?? '' }))
    return Response.redirect(location, 303)
  }
  if (query.get('response_type') !== 'code' || query.get('code_challenge_method') !== 'S256' || !challenge)
    return back({ error: 'invalid_request', error_description: 'Ask for a code, with an S256 challenge.' })
  if (request.method === 'GET') return consentPage()
  const allowed = new URLSearchParams(await request.text()).get('decision') === 'allow'
  return back(allowed ? { code: issue(codes, { challenge, redirectUri }) } : { error: 'access_denied' })
}

export async function issueToken(request: Request): Promise<Response> {
  const form = new URLSearchParams(await request.text())
  const field = (name: string) => form.get(name) ?? ''
  const basic = /^Basic (.+)/.exec(request.headers.get('authorization') ?? '')?.[1]
  const client = basic ? Buffer.from(basic, 'base64').toString() : `${field('client_id')}:${field('client_secret')}`
  if (client !== `${DEMO_CLIENT.clientId}:${DEMO_CLIENT.clientSecret}`) throw new Refusal(401, 'invalid_client')

  const grant = field('grant_type')
  if (grant === 'authorization_code') {
    const code = codes.take(field('code'))
    const challenge = createHash('sha256').update(field('code_verifier')).digest('base64url')
    if (code?.challenge !== challenge || code.redirectUri !== field('redirect_uri'))
      throw new Refusal(400, 'invalid_grant')
  } else if (grant === 'refresh_token') {
    if (!refreshTokens.take(field('refresh_token'))) throw new Refusal(400, 'invalid_grant')
  } else if (grant !== 'client_credentials') throw new Refusal(400, 'unsupported_grant_type')

  const tokens = {
    token_type: 'Bearer',
    access_token: issue(accessTokens, true),
    expires_in: ACCESS_SECONDS,
    refresh_token: grant === 'client_credentials' ? undefined : issue(refreshTokens, true),
  }
  return json(tokens, { headers: { 'cache-control': 'no-store' } })
}
