import { createHash, randomUUID } from 'node:crypto'
import { answer, type Seen, serve } from './api'
import { pageOf, REFUSED } from './auth'

export const CLIENT = { clientId: 'app', clientSecret: 'client secret:+&zz9' }

interface Habits {
  /** Where it wants the client's secret. */
  place?: 'body' | 'header'
  /** Changes the answer that holds the tokens. */
  shape?: (tokens: Record<string, unknown>) => unknown
  /** Awaited after a grant is used up and before it is answered. */
  beforeAnswer?: () => unknown
}

/** An OAuth 2 server at /token and /authorize, and its API elsewhere. A code or a refresh token works once. */
export async function serveOAuth({ place = 'body', shape = (tokens) => tokens, beforeAnswer }: Habits = {}) {
  const access = new Set<string>()
  const refresh = new Set(['first-refresh-token'])
  const codes = new Map<string, string>()
  const grants: URLSearchParams[] = []

  function isClient({ headers }: Seen, form: URLSearchParams) {
    const basic = Buffer.from(headers.authorization?.slice('Basic '.length) ?? '', 'base64').toString()
    const [id, secret] =
      place === 'header' ? basic.split(':').map(decodeURIComponent) : [form.get('client_id'), form.get('client_secret')]
    return id === CLIENT.clientId && secret === CLIENT.clientSecret
  }

  function isGranted(form: URLSearchParams) {
    const { grant_type, username, password, refresh_token, code, code_verifier, redirect_uri } =
      Object.fromEntries(form)
    if (grant_type === 'password') return username === 'ann' && password === 'open sesame'
    if (grant_type === 'refresh_token') return refresh.delete(refresh_token)
    if (grant_type !== 'authorization_code') return grant_type === 'client_credentials'
    const challenge = createHash('sha256').update(code_verifier).digest('base64url')
    return codes.get(code) === `S256 ${challenge} ${redirect_uri}` && codes.delete(code)
  }

  async function issue(request: Seen) {
    const form = new URLSearchParams(request.body)
    if (!isClient(request, form)) return answer(401, { error: 'invalid_client', got: request.body })
    if (!isGranted(form)) return answer(400, { error: 'invalid_grant', got: request.body })
    grants.push(form)
    const tokens = { access_token: `access-${randomUUID()}`, refresh_token: `refresh-${randomUUID()}` }
    access.add(tokens.access_token)
    refresh.add(tokens.refresh_token)
    await beforeAnswer?.()
    return shape({ ...tokens, token_type: 'Bearer', expires_in: 3600 })
  }

  const api = await serve((request) => {
    const { path, query, headers } = request
    if (path === '/token') return issue(request)
    if (path === '/authorize') {
      const code = randomUUID()
      codes.set(code, `${query.code_challenge_method} ${query.code_challenge} ${query.redirect_uri}`)
      return { code, state: query.state }
    }
    if (!access.has(/^Bearer (.*)/.exec(headers.authorization ?? '')?.[1] ?? '')) return REFUSED
    return path.endsWith('/items') ? pageOf(request) : answer(404, { sent: headers.authorization })
  })
  const auth = (grant: string, more = {}) => ({
    type: 'oauth2',
    grant,
    tokenUrl: `${api.url}/token`,
    ...CLIENT,
    ...more,
  })
  return Object.assign(api, { access, refresh, grants, auth })
}
