// What a command says about how to reach the API: who asks, with which headers, and by what way.

import { isCredentialName } from '../credential-names'
import { type Auth, type Fields, loginOf, SCHEME, userInfoOf } from './address'
import { isCredentialHeader, templateOfHeader } from './headers'
import type { Option } from './options'
import type { Templates } from './templates'

export type Given = (name: string) => string | undefined

function splitLogin(login: string): [string, string] {
  const [username = '', ...password] = login.split(':')
  return [username, password.join(':')]
}

function decodeBasic(encoded: string): string | undefined {
  try {
    const login = new TextDecoder('utf-8', { fatal: true }).decode(
      Uint8Array.from(atob(encoded), (char) => char.charCodeAt(0)),
    )
    return login.includes(':') ? login : undefined
  } catch {
    return undefined
  }
}

/** Picks the credential that becomes `auth`, and takes it out of `headers` or `query`. */
export function takeAuth(
  given: Given,
  url: URL,
  headers: Map<string, Option>,
  query: Fields,
  templates: Templates,
): Auth | undefined {
  const authorization = headers.get('authorization')?.value
  const [, scheme = '', credential = ''] = /^(\w+) +(.*)$/s.exec(authorization ?? '') ?? []
  const basic = /^basic$/i.test(scheme) ? decodeBasic(credential) : undefined
  if (basic || /^bearer$/i.test(scheme)) {
    headers.delete('authorization')
    return basic
      ? { type: 'basic', ...loginOf(...splitLogin(basic), templates) }
      : { type: 'bearer', token: templates.secret('token', credential) }
  }
  const user = given('user')
  const login = user === undefined ? userInfoOf(url) : splitLogin(user)
  if (login && authorization === undefined) return signIn(login, given, templates)

  const header = [...headers].find(([key, each]) => isCredentialHeader(each) && !/cookie|[cx]srf/.test(key))
  if (header) {
    headers.delete(header[0])
    return { type: 'apiKey', in: 'header', name: header[1].name, value: templateOfHeader(header[1], templates) }
  }
  const [name, value] = Object.entries(query).find(([name]) => isCredentialName(name)) ?? []
  if (!name || typeof value !== 'string' || !value.includes('secrets.')) return undefined
  delete query[name]
  return { type: 'apiKey', in: 'query', name, value }
}

function signIn([username, password]: [string, string], given: Given, templates: Templates): Auth {
  const aws = given('aws-sigv4')
  if (aws !== undefined) {
    const [, , region = '', service = ''] = aws.split(':').map((part) => templates.text(part))
    if (!service) templates.note('--aws-sigv4 names no region and service.', 'Set them under "auth".')
    const accessKeyId = templates.secret('access_key_id', username)
    return {
      type: 'awsSigV4',
      accessKeyId,
      secretAccessKey: templates.secret('secret_access_key', password),
      region,
      service,
    }
  }
  const user = given('user')
  // With no colon, curl would ask for the password.
  const isAsked = user !== undefined && !user.includes(':') && !templates.hasVariable(user)
  if (user !== undefined && !user.includes(':') && !isAsked)
    templates.note(
      'The variable after --user may hold a password too.',
      'If so, move that part to "auth.password".',
      false,
    )
  const type = ['ntlm', 'digest'].find((name) => given(name) !== undefined) ?? 'basic'
  return { type, ...loginOf(username, isAsked ? '<password>' : password, templates) }
}

export function proxyOf(given: Given, templates: Templates): Auth | string | undefined {
  const proxy = given('proxy')
  if (!proxy) return undefined
  const whole = SCHEME.test(proxy) ? proxy : `http://${proxy}`
  if (!/^https?:/i.test(whole) || !URL.canParse(whole)) {
    templates.note('The proxy is not an HTTP proxy.', 'Set "proxy" to one that is.')
    return undefined
  }
  const address = new URL(whole)
  const user = given('proxy-user')
  const login = user === undefined ? userInfoOf(address) : splitLogin(user)
  // curl's default port for a proxy is not HTTP's.
  const port = /:\d+\/?$/.test(whole) || address.protocol === 'https:' ? '' : ':1080'
  const url = templates.text(
    templates.hasVariable(address.host) && whole !== proxy ? address.host : address.origin + port,
  )
  return login
    ? { url, username: templates.text(login[0]), password: templates.secret('proxy_password', login[1]) }
    : url
}
