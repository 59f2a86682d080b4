// The Connect button: OAuth 2's authorization-code flow, between the browser's two visits.
import { secretsIn } from '../builder/secrets'
import { beginAuthorization, completeAuthorization } from '../engine/authorize'
import { secretTemplate } from '../importers/templates'
import { type ConnectionName, findConnection } from '../model/connections'
import { InletError, type Problem, toProblem } from '../model/errors'
import { Expiring } from '../system/expiring'
import { prepare } from './prepare'
import { enterSecrets } from './secrets'

interface Pending {
  sourceId: string
  connection: ConnectionName
  version: number
  secret: string
  verifier: string
  redirectUri: string
}

const LIFE_MS = 10 * 60_000
const pending = new Expiring<Pending>('authorizations', LIFE_MS)
const failures = new Expiring<Problem>('failed authorizations', LIFE_MS)

/** Gives the address to send the browser to. The flow uses the saved version. */
export async function beginConnect(sourceId: string, connection: ConnectionName, redirectUri: string): Promise<string> {
  const { version, file, inputs } = await prepare(sourceId)
  const auth = findConnection(file.source, connection)?.config.auth
  const written = (auth?.type === 'oauth2' && auth.refreshToken) || ''
  const [secret] = secretsIn(written)
  if (!secret || written.replaceAll(' ', '') !== secretTemplate(secret).replaceAll(' ', '')) {
    throw new InletError({
      code: 'usage',
      message: 'This connection has no secret in which to keep the authorization.',
      fix: `Set "refreshToken" to "${secretTemplate('refresh_token')}".`,
    })
  }
  const { url, state, verifier } = await beginAuthorization(file, connection, inputs, redirectUri)
  pending.set(state, { sourceId, connection, version, secret, verifier, redirectUri })
  return url
}

/** Takes the server's answer. Gives where the flow began, or nothing if its state is unknown, used or expired. */
export async function finishConnect(answer: URLSearchParams) {
  const state = answer.get('state') ?? ''
  const begun = pending.take(state)
  if (!begun) return undefined
  const failure = await redeem(begun, answer).catch(toProblem)
  if (failure) failures.set(state, failure)
  return { sourceId: begun.sourceId, connection: begun.connection, failure: failure ? state : undefined }
}

/** The words stay on the server, so that a link cannot put its own on the page. */
export const connectFailure = (id: string) => failures.get(id)

async function redeem(begun: Pending, answer: URLSearchParams): Promise<undefined> {
  const code = answer.get('code')
  if (!code || answer.has('error')) throw refusalIn(answer)
  const { version, text, file, inputs } = await prepare(begun.sourceId)
  if (version !== begun.version) {
    const message = 'The source was changed while you were authorizing it.'
    throw new InletError({ code: 'auth', message, fix: 'Check its settings, and press Connect again.' })
  }
  const grant = await completeAuthorization(file, begun.connection, inputs, { ...begun, code })
  await enterSecrets(begun.sourceId, text, { [begun.secret]: grant })
}

function refusalIn(answer: URLSearchParams): InletError {
  const said = [answer.get('error'), answer.get('error_description')].filter(Boolean).join(': ').slice(0, 300)
  return new InletError(
    answer.get('error') === 'access_denied'
      ? { code: 'auth', message: `Access was denied.\n${said}`, fix: 'Press Connect again, and allow it.' }
      : {
          code: 'auth',
          message: `The authorization server gave no code.\n${said || 'It gave no reason.'}`,
          fix: 'Check the client id, the scope, and that the redirect URI is registered.',
        },
  )
}
