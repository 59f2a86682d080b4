import { stringifyJson, textOf } from '../../json/stringify'
import { type JsonObject, listOf } from '../../json/value'
import type { AuthOf } from '../../model/schema/auth'
import { exchange } from '../calls/exchange'
import { runExtractors } from '../calls/extract'
import type { Reply } from '../decode/reply'
import { encodeComponent, encodePairs, hrefOf, type Pairs } from '../http/address'
import { requestOf } from '../http/base'
import type { Connection } from '../http/connection'
import { type Draft, FORM, renderFields, renderHeaders } from '../http/draft'
import { isSuccess } from '../http/message'
import type { AuthTools } from './auth'
import { basicCredentials } from './fixed'
import { identityOf, type Session } from './session'
import { asJson, besideToken } from './token-answer'

type Config = AuthOf<'oauth2'>

/** Called for each attempt, because a server may accept an assertion only once. */
export type Fields = () => Pairs | Promise<Pairs>

const REFUSALS = [400, 401, 403]
const GRANT_ADVICE: Record<Config['grant'], string> = {
  client_credentials: 'Check "clientId", "clientSecret", "scope" and "tokenUrl".',
  password: 'Check "username" and "password".',
  refresh_token: 'The refresh token may have expired or been revoked: set a new "refreshToken".',
  authorization_code: 'Press Connect again.',
  jwt_bearer: 'Check "jwt": its key and its claims, such as iss, sub and aud. Check this computer\'s clock too.',
}
const ERROR_ADVICE = new Map([
  ['invalid_scope', 'Check "scope".'],
  ['unsupported_grant_type', 'Check "grant" and "bodyFormat".'],
])
const NEVER = new AbortController().signal

/** Whether a refusal shows that the server knew the client, and so had its secret in the right place. */
function isPastClient(reply: Reply): boolean {
  return /^invalid_(grant|scope)$/.test(textOf(reply.select('/error') ?? ''))
}

/** An OAuth 2 server's token endpoint (RFC 6749), with the client's credentials. */
export class TokenEndpoint {
  private constructor(
    private readonly config: Config,
    private readonly tools: AuthTools,
    private readonly connection: Connection,
    private readonly draft: Draft,
    readonly url: string,
    readonly client: { id?: string; secret?: string },
    readonly scope: Pairs,
    readonly params: Pairs,
  ) {}

  static async open(config: Config, tools: AuthTools): Promise<TokenEndpoint> {
    const { context, masker } = tools
    const text = (template?: string) => (template === undefined ? undefined : tools.text(template))
    const client = { id: await text(config.clientId), secret: await text(config.clientSecret) }
    masker.add(client.secret ?? '')
    const type = config.bodyFormat === 'json' ? 'application/json' : FORM
    const draft: Draft = {
      method: 'POST',
      target: { path: await tools.text(config.tokenUrl), hasWrittenOrigin: true },
      query: [],
      headers: {
        accept: 'application/json',
        'content-type': type,
        ...(await renderHeaders(config.headers, context.scope)),
      },
    }
    const connection = tools.bare()
    const url = hrefOf(requestOf(draft, (await connection.prepare()).base).address)
    const scopes = await renderFields({ scope: config.scope ?? null }, context.scope)
    const scope: Pairs = scopes.length > 0 ? [['scope', scopes.map(([, name]) => name).join(' ')]] : []
    return new TokenEndpoint(
      config,
      tools,
      connection,
      draft,
      url,
      client,
      scope,
      await renderFields(config.params, context.scope),
    )
  }

  /** Where the tokens that descend from one grant are stored. It outlives changes of name, scope and client secret. */
  idOf(grant: string): string {
    return identityOf('oauth2', this.url, this.client.id, grant)
  }

  /** What an access token was obtained with. */
  get settings(): string {
    return identityOf(this.client, this.scope, this.params, this.config.tokenPath, this.config.extract)
  }

  /** Servers differ in where they want the client's secret, and refuse the other place before they use up a grant. */
  async request(fields: Fields): Promise<Reply> {
    const { clientAuth } = this.config
    const reply = await this.post(fields, clientAuth ?? 'body')
    const mayBeThePlace = !clientAuth && this.client.secret !== undefined && !isPastClient(reply)
    if (isSuccess(reply.status) || !mayBeThePlace) return reply
    const second = await this.post(fields, 'header')
    return isSuccess(second.status) || isPastClient(second) ? second : reply
  }

  refreshTokenIn(reply: Reply): string | undefined {
    const token = besideToken(reply, this.config.tokenPath, 'refresh_token')
    return isSuccess(reply.status) && typeof token === 'string' && token ? token : undefined
  }

  async sessionIn(reply: Reply): Promise<Omit<Session, 'obtainedAt'>> {
    const { tokenPath, extract, grant } = this.config
    if (!isSuccess(reply.status)) {
      const error = textOf(reply.select('/error') ?? '')
      const fix = ERROR_ADVICE.get(error) ?? GRANT_ADVICE[error === 'invalid_grant' ? grant : 'client_credentials']
      throw reply.failure('auth', 'The token endpoint refused to issue a token.', fix)
    }
    const token = reply.select(tokenPath)
    if (typeof token !== 'string' || !token) {
      throw reply.failure(
        'auth',
        `The token endpoint's answer has no token at ${tokenPath}.`,
        'Check what it says, "tokenUrl" and "tokenPath".',
      )
    }
    const vars: JsonObject = {}
    const { context } = this.tools
    await runExtractors(extract, reply, { ...context.scope, vars }, context.masker, this.connection.parts.locate)
    const seconds = Number(textOf(besideToken(reply, this.config.tokenPath, 'expires_in') ?? ''))
    return { token, vars, expiresAt: seconds > 0 && Number.isFinite(seconds) ? Date.now() + seconds * 1000 : undefined }
  }

  /** `params` replace Inlet's own fields, and may repeat a name, as `resource` does. */
  private bodyOf(own: Pairs): string {
    const names = new Set(this.params.map(([name]) => name))
    const pairs = [...own.filter(([name]) => !names.has(name)), ...this.params]
    if (this.config.bodyFormat === 'form') return encodePairs(pairs)
    const object: JsonObject = {}
    for (const [name, value] of pairs)
      object[name] = Object.hasOwn(object, name) ? [...listOf(object[name]), value] : value
    return stringifyJson(object)
  }

  private async post(fields: Fields, place: 'header' | 'body'): Promise<Reply> {
    const { id, secret } = this.client
    const headers = { ...this.draft.headers }
    const client: Pairs = []
    if (place === 'header') {
      headers.authorization = basicCredentials(encodeComponent(id ?? ''), encodeComponent(secret ?? ''))
      this.tools.masker.add(headers.authorization.slice('Basic '.length))
    } else {
      if (id !== undefined) client.push(['client_id', id])
      if (secret !== undefined) client.push(['client_secret', secret])
    }
    const drafter = async () => ({ ...this.draft, headers, body: this.bodyOf([...(await fields()), ...client]) })
    const { retries, timeout } = this.connection.parts.config
    const policy = {
      rules: { retries, timeout },
      repeatable: true,
      endStatuses: REFUSALS,
      // Asking again for an answer that does not parse would send a refresh token that is used up.
      needsBody: false,
      loadsRecords: false,
    }
    const { context } = this.tools
    const reply = await exchange(this.connection, drafter, policy, context.scope, {
      waiting: context.signal,
      sending: NEVER,
    })
    return asJson(reply, context.masker)
  }
}
