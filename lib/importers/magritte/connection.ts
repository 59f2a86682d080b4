// One entry of a sourceMap, as a connection.
import { unescape as decode } from 'node:querystring'
import { within } from '../../model/source-file'
import { parseTemplate } from '../../model/syntax/template'
import { from, unlessEmpty } from '../origins'
import { invoke, quote, slot } from '../templates'
import { convertCalls } from './calls'
import { type Context, refuse, type Shared, warn } from './context'
import type { Written } from './read'
import { authCallsOf, fieldsOf, VALID_CODES } from './request'
import type { Api } from './schema/documents'
import { hide, hideFields, templateOf } from './text'

export function connectionOf(shared: Shared, api: Written<Api>): object {
  const { config, at } = api
  const context: Context = { ...shared, login: api, variables: shared.variablesOf(api), aliases: new Map() }
  const text = (key: string, value?: string) =>
    value === undefined ? undefined : from(at(key), templateOf(context, value, at(key)))
  const secret = (key: string, value?: string, label = key) => text(key, value && hide(context, label, value))

  // First, because the other settings read what the auth calls extract.
  const calls = convertCalls(context, authCallsOf(api), within(at, 'authCalls'))
  const expiresAfter = 'authExpiration' in config ? config.authExpiration : undefined
  const login = calls.length > 0 ? from(at('authCalls'), { type: 'login', calls, expiresAfter }) : undefined
  const basic = basicOf(context, api)
  const headers = fieldsOf(context, config.headers, within(at, 'headers'))
  if (login && basic)
    headers.Authorization ??= `Basic ${slot(invoke('base64encode', asOneExpression(`${basic.username}:${basic.password}`)))}`
  const ntlm = config.type === 'magritte-rest-ntlm-source' && {
    type: 'ntlm',
    username: text('user', config.user),
    password: secret('password', config.password),
    domain: text('domain', withoutProse(context, api, 'domain', config.domain)),
    workstation: text('workstation', withoutProse(context, api, 'workstation', config.workstation)),
  }

  const proxy = proxyOf(config.proxy)
  const signIn = {
    username: text('proxy', proxy?.username),
    password: secret('proxy', proxy?.password, 'proxy_password'),
  }
  const tls = {
    keystore: text('keystorePath', config.keystorePath),
    password: secret('keystorePassword', config.keystorePassword, 'keystore_password'),
    minVersion: text('tlsVersion', config.tlsVersion),
    insecure: config.insecure || undefined,
  }
  return {
    url: text('url', hideFields(context, config.url)),
    auth: login ?? from(at('usernamePassword'), ntlm || (basic && { type: 'basic', ...basic })),
    headers: from(at('headers'), unlessEmpty(headers)),
    query: from(at('parameters'), unlessEmpty(fieldsOf(context, config.parameters, within(at, 'parameters')))),
    tls: from(at('keystorePath'), unlessEmpty(tls)),
    proxy: unlessEmpty(signIn)
      ? from(at('proxy'), { url: text('proxy', proxy?.url), ...signIn })
      : text('proxy', proxy?.url),
    concurrency: shared.concurrency,
    retries: 0,
    accept: VALID_CODES,
  }
}

function basicOf(context: Context, { config, at }: Written<Api>): { username: string; password: string } | undefined {
  const pair = 'usernamePassword' in config ? config.usernamePassword : undefined
  if (pair === undefined) return undefined
  const convert = (text: string) => templateOf(context, text, at('usernamePassword'))
  const [username = '', password] = pair.split(/:(.*)/s)
  // With no password, the user name is the key.
  if (password !== undefined)
    return {
      username: convert(password ? username : hide(context, 'username', username)),
      password: convert(hide(context, 'password', password)),
    }
  if (!/^\{\{[^{}]*\}\}$/.test(pair))
    refuse(context, at('usernamePassword'), '"usernamePassword" has no colon.', 'Write it as USER:PASSWORD.')
  const both = asOneExpression(convert(pair))
  return {
    username: slot(invoke('substringBefore', both, quote(':'))),
    password: slot(invoke('substringAfter', both, quote(':'))),
  }
}

function asOneExpression(template: string): string {
  return parseTemplate(template)
    .map((part) => (typeof part === 'string' ? quote(part) : part.expression))
    .join(' & ')
}

/** Credentials in the proxy's URL are taken out of it, so that the password can be a secret. */
function proxyOf(proxy: Api['proxy']): Exclude<Api['proxy'], string> {
  if (typeof proxy !== 'string') return proxy
  const [, scheme, username, password, rest] = /^(\w+:\/\/)([^:/@]*):([^/]*)@(.*)$/.exec(proxy) ?? []
  return scheme
    ? { url: scheme + rest, username: decode(username ?? ''), password: decode(password ?? '') }
    : { url: proxy }
}

function withoutProse(context: Context, { at }: Written<Api>, key: string, value?: string): string | undefined {
  if (value?.includes('(optional)'))
    warn(context, at(key), `In "${key}", "(optional)" and what follows it is left out.`)
  return value?.replace(/\s*\(optional\).*/s, '') || undefined
}
