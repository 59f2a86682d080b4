import { isObject } from '../../json/value'
import { pointerOf } from '../../model/syntax/path'
import { unlessEmpty } from '../origins'
import { slot } from '../templates'
import { originOf } from './address'
import type { Access } from './auth'
import { member } from './jinja/access'
import { fieldTemplate, textTemplate } from './jinja/write'
import type { Part } from './part'
import { type Fields, jsonOf } from './request'
import type { Scope } from './scope'

const STANDARD_NAMES = ['grant_type', 'client_id', 'client_secret', 'refresh_token']

/** A credential's template. One that is written out in the manifest becomes a secret. */
export function credentialIn(auth: Part, key: string, scope: Scope): string {
  const value = scope.value(auth.need(key))
  const isWritten = typeof value.constant === 'string' && value.constant !== ''
  return isWritten ? slot(`secrets.${scope.shared.credentials.keep(key, String(value.constant))}`) : textTemplate(value)
}

export function oauthOf(auth: Part, scope: Scope): Access {
  const credential = (key: string) => auth.get(key) && credentialIn(auth, key, scope)
  const text = (key: string, usual: string) => (auth.get(key) ? scope.text(auth.need(key)) : usual)
  const endpoint = auth.get('token_refresh_endpoint')
  if (!endpoint) return { auth: { type: 'bearer', token: credentialIn(auth, 'access_token_value', scope) } }

  const tokenUrl = textTemplate(scope.value(endpoint))
  const tokenPath = pointerOf([text('access_token_name', 'access_token')])
  const headers = unlessEmpty(fieldsIn(auth.get('refresh_request_headers'), scope))
  const extra = fieldsIn(auth.get('refresh_request_body'), scope)
  // Airbyte sends them under this name, and not as OAuth's "scope".
  if (auth.list('scopes').length > 0) extra.scopes = auth.list('scopes').map((each) => textTemplate(scope.value(each)))
  const common = { tokenUrl, headers, tokenPath: tokenPath === '/access_token' ? undefined : tokenPath }
  if (auth.flag('use_profile_assertion')) {
    const jwt = jwtOf(auth.need('profile_assertion'), scope)
    return { auth: { type: 'oauth2', grant: 'jwt_bearer', ...common, jwt } }
  }

  const grant = text('grant_type', 'refresh_token')
  const clientId = auth.get('client_id') && textTemplate(scope.value(auth.need('client_id')))
  const clientSecret = credential('client_secret')
  const updater = auth.get('refresh_token_updater')
  const refreshToken =
    (updater && storedTokenOf(updater, auth, scope)) ??
    credential('refresh_token') ??
    (extra.refresh_token as string | undefined)
  const names = STANDARD_NAMES.map((name) => text(`${name}_name`, name))
  const inQuery = auth.flag('send_refresh_request_as_query_params')
  const isStandard = !inQuery && names.every((name, index) => name === STANDARD_NAMES[index])
  if (
    isStandard &&
    (grant === 'refresh_token' ? refreshToken : grant === 'client_credentials' && clientId && !refreshToken)
  ) {
    const params = unlessEmpty(Object.fromEntries(Object.entries(extra).filter(([name]) => !names.includes(name))))
    const client = { clientId: clientId ?? extra.client_id, clientSecret: clientSecret ?? extra.client_secret }
    return { auth: { type: 'oauth2', grant, ...common, ...client, clientAuth: 'body', refreshToken, params } }
  }

  if (updater) updater.refuse('A refresh token that changes can be kept only with the standard OAuth request.')
  const own = [grant, clientId, clientSecret, refreshToken].map((value, index) => [names[index], value])
  const fields = { ...extra, ...Object.fromEntries(own.filter(([, value]) => value !== undefined)) }
  const call = {
    ...(inQuery ? { method: 'POST', query: fields } : { form: fields }),
    headers,
    extract: { token: tokenPath },
  }
  const base = originOf(tokenUrl)
  return {
    auth: { type: 'login' },
    login: { base, path: tokenUrl.slice(base.length), access: {}, call },
    headers: { Authorization: `Bearer ${slot('vars.token')}` },
  }
}

/** With an updater, Airbyte reads the refresh token from where it would write the next one. */
function storedTokenOf(updater: Part, auth: Part, scope: Scope): string | undefined {
  const keys = updater.get('refresh_token_config_path')?.items.map(({ text }) => text)
  if (!keys && auth.get('refresh_token')) return undefined
  return textTemplate((keys ?? ['credentials', 'refresh_token']).reduce(member, scope.shared.settings.config(true)))
}

function fieldsIn(map: Part | undefined, scope: Scope): Fields {
  return Object.fromEntries(map?.entries.map(([name, part]) => [name, fieldTemplate(scope.value(part))]) ?? [])
}

export function jwtOf(auth: Part, scope: Scope) {
  const merged = (...keys: string[]) =>
    Object.assign({}, ...keys.map((key) => auth.get(key) && jsonOf(auth.need(key), scope)).filter(isObject))
  const key = credentialIn(auth, 'secret_key', scope)
  const seconds = auth.get('token_duration')
  return {
    key: auth.flag('base64_encode_secret_key')
      ? slot(`$base64encode(${scope.value(auth.need('secret_key')).code})`)
      : key,
    algorithm: scope.text(auth.need('algorithm')),
    passphrase: auth.get('passphrase') && credentialIn(auth, 'passphrase', scope),
    header: unlessEmpty(merged('additional_jwt_headers', 'jwt_headers')),
    claims: unlessEmpty(merged('additional_jwt_payload', 'jwt_payload')),
    lifetime: `${seconds ? scope.text(seconds) : 1200}s`,
  }
}
