import type { AuthOf } from '../../model/schema/auth'
import { parseDuration } from '../../model/syntax/duration'
import { withCookies } from '../http/cookies'
import type { Auth, AuthTools } from './auth'
import { identityOf, Sessions } from './session'

export async function login(config: AuthOf<'login'>, { context, id, bare, runLogin }: AuthTools): Promise<Auth> {
  const { source } = context.file
  const settings = identityOf(config, source.url, source.connections, context.scope.secrets, context.scope.params)
  const sessions = new Sessions(context, identityOf('login', id), settings, async () => {
    const connection = bare()
    const started = Date.now()
    const vars = await runLogin(config.calls, connection)
    const expiresAt = config.expiresAfter === undefined ? undefined : started + parseDuration(config.expiresAfter)
    return { vars, cookies: Object.fromEntries(connection.parts.jar ?? []), expiresAt }
  })
  return {
    sessions,
    send: (request, send, session) => send(withCookies(request, session?.cookies?.[request.address.origin])),
  }
}
