// The two halves of OAuth 2's authorization-code flow with PKCE (RFC 7636). A browser goes between them.
import { createHash, randomBytes } from 'node:crypto'
import { stringifyJson } from '../json/stringify'
import { type ConnectionName, findConnection } from '../model/connections'
import { InletError } from '../model/errors'
import type { SourceFile } from '../model/source-file'
import { Sessions } from './auth/session'
import { TokenEndpoint } from './auth/token-endpoint'
import { Connections } from './connections'
import { Context, type Inputs } from './context'
import { hrefOf, type Pairs, resolve, withQuery } from './http/address'
import { renderFields } from './http/draft'

export interface Authorization {
  /** Where to send the browser. */
  url: string
  state: string
  /** Keep it on the server until the browser comes back. */
  verifier: string
}

const random = () => randomBytes(32).toString('base64url')

function prepare(file: SourceFile, connection: ConnectionName, inputs: Inputs) {
  const found = findConnection(file.source, connection)
  const config = found?.config.auth
  if (!found || config?.type !== 'oauth2' || config.authorizeUrl === undefined) {
    const fix = 'Set its auth to oauth2, with grant: authorization_code and an "authorizeUrl".'
    throw new InletError({ code: 'usage', message: 'This connection has nothing to connect to.', fix })
  }
  // The refresh token is what this flow is about to obtain, so its secret need not exist yet.
  const settings = { ...found.config, auth: { ...config, refreshToken: undefined } }
  const { source } = file
  const changed =
    connection === undefined ? settings : { connections: { ...source.connections, [connection]: settings } }
  const context = new Context({ ...file, source: { ...source, ...changed } }, { connection }, inputs)
  return {
    config,
    authorizeUrl: config.authorizeUrl,
    context,
    openTools: () => new Connections(context).toolsFor(connection),
  }
}

export async function beginAuthorization(
  file: SourceFile,
  connection: ConnectionName,
  inputs: Inputs,
  redirectUri: string,
): Promise<Authorization> {
  const { config, authorizeUrl, context, openTools } = prepare(file, connection, inputs)
  const [state, verifier] = [random(), random()]
  let url = ''
  await context.guard(async () => {
    const tools = await openTools()
    const endpoint = await TokenEndpoint.open(config, tools)
    const query: Pairs = [
      ['response_type', 'code'],
      ['client_id', endpoint.client.id ?? ''],
      ['redirect_uri', redirectUri],
      ['state', state],
      ['code_challenge', createHash('sha256').update(verifier).digest('base64url')],
      ['code_challenge_method', 'S256'],
      ...endpoint.scope,
    ]
    const page = withQuery(
      resolve(await tools.text(authorizeUrl)),
      await renderFields(config.authorizeParams, context.scope),
    )
    url = hrefOf(withQuery(page, query))
    // The client's id is public by design. Any other secret would reach the browser.
    if (context.masker.reveals(hrefOf(page) + stringifyJson(endpoint.scope))) {
      throw new InletError({
        code: 'auth',
        message: 'The authorization page would be given a secret.',
        fix: 'Take it out of "authorizeUrl", "authorizeParams" and "scope".',
      })
    }
  })
  return { url, state, verifier }
}

/** Trades the code for tokens. Gives the value to store as the secret that `refreshToken` names. */
export async function completeAuthorization(
  file: SourceFile,
  connection: ConnectionName,
  inputs: Inputs,
  { code, verifier, redirectUri }: { code: string; verifier: string; redirectUri: string },
): Promise<string> {
  const { config, context, openTools } = prepare(file, connection, inputs)
  let grant = ''
  await context.guard(async () => {
    context.masker.add(code)
    context.masker.add(verifier)
    const endpoint = await TokenEndpoint.open(config, await openTools())
    const reply = await endpoint.request(() => [
      ['grant_type', 'authorization_code'],
      ['code', code],
      ['redirect_uri', redirectUri],
      ['code_verifier', verifier],
    ])
    const session = await endpoint.sessionIn(reply)
    const refreshToken = endpoint.refreshTokenIn(reply) ?? null
    // With no refresh token, a random name stands for the grant, under which its one access token is kept.
    grant = refreshToken ?? random()
    const sessions = new Sessions(context, endpoint.idOf(grant), endpoint.settings, async (_, keep) => {
      await keep({ refreshToken })
      return session
    })
    await sessions.current()
  })
  return grant
}
