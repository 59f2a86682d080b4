import { InletError } from '../../model/errors'
import type { AuthOf } from '../../model/schema/auth'
import type { Pairs } from '../http/address'
import type { Auth, AuthTools } from './auth'
import { withCredential } from './fixed'
import { credentialOf } from './keys'
import { type Entry, identityOf, Sessions } from './session'
import { type Fields, TokenEndpoint } from './token-endpoint'

type Config = AuthOf<'oauth2'>

const JWT_BEARER = 'urn:ietf:params:oauth:grant-type:jwt-bearer'

export async function oauth2(config: Config, tools: AuthTools): Promise<Auth> {
  const endpoint = await TokenEndpoint.open(config, tools)
  const refreshes = config.grant === 'refresh_token' || config.grant === 'authorization_code'
  const sessions = await (refreshes ? byRefreshToken : byGrant)(config, endpoint, tools)
  const header = await tools.text(config.tokenHeader)
  return {
    sessions,
    send: (request, send, session) =>
      send(withCredential(request, 'header', header, `${config.tokenPrefix} ${session?.token}`)),
  }
}

function notConnected(message: string): InletError {
  return new InletError({ code: 'auth', message, fix: 'Press Connect in the web app, or set "refreshToken".' })
}

/** A rotated refresh token is stored under the configured one, and so wins until that changes. */
async function byRefreshToken(
  config: Config,
  endpoint: TokenEndpoint,
  { text, masker, context }: AuthTools,
): Promise<Sessions> {
  const configured = (await text(config.refreshToken ?? '')).trim()
  if (!configured) throw notConnected('This connection has not been authorized yet.')
  masker.add(configured)
  return new Sessions(
    context,
    endpoint.idOf(configured),
    endpoint.settings,
    async ({ refreshToken = configured }: Entry, keep) => {
      if (refreshToken === null)
        throw notConnected('The access token has expired, and the server issued no refresh token.')
      const scope = config.grant === 'refresh_token' ? endpoint.scope : []
      const reply = await endpoint.request(() => [
        ['grant_type', 'refresh_token'],
        ['refresh_token', refreshToken],
        ...scope,
      ])
      const rotated = endpoint.refreshTokenIn(reply)
      // Before anything else about the answer can fail.
      if (rotated && rotated !== refreshToken) await keep({ refreshToken: rotated })
      return endpoint.sessionIn(reply)
    },
  )
}

async function byGrant(config: Config, endpoint: TokenEndpoint, tools: AuthTools): Promise<Sessions> {
  const { context, id } = tools
  const settings = identityOf(endpoint.settings, config, context.scope.secrets, context.scope.params)
  const grant = await grantOf(config, endpoint, tools)
  return new Sessions(context, endpoint.idOf(id), settings, async () =>
    endpoint.sessionIn(await endpoint.request(async () => [...(await grant()), ...endpoint.scope])),
  )
}

async function grantOf(config: Config, endpoint: TokenEndpoint, tools: AuthTools): Promise<Fields> {
  if (config.grant === 'jwt_bearer' && config.jwt) {
    const { jwtIssuer } = await import('./jwt')
    const issue = await jwtIssuer(config.jwt, tools, { iss: endpoint.client.id ?? null, aud: endpoint.url })
    return async () => {
      const assertion = await issue()
      tools.masker.add(assertion)
      return [
        ['grant_type', JWT_BEARER],
        ['assertion', assertion],
      ]
    }
  }
  const fields: Pairs = [['grant_type', config.grant]]
  if (config.grant === 'password')
    fields.push(
      ['username', await tools.text(config.username ?? '')],
      ['password', await credentialOf(config.password, tools)],
    )
  return () => fields
}
