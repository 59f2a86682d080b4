import { slot } from '../templates'
import { type Address, addressOf } from './address'
import { pointerIn } from './extractor'
import { isConstant, named } from './jinja/value'
import { textTemplate } from './jinja/write'
import { credentialIn, jwtOf, oauthOf } from './oauth'
import type { Part } from './part'
import { type Fields, Request, targetOf } from './request'
import { at, type Scope } from './scope'
import { defaultOf } from './settings'

/** How a connection is let in. */
export interface Access {
  auth?: { type: string; tokenUrl?: string; [key: string]: unknown }
  headers?: Fields
  query?: Fields
  /** The call that signs in, for auth of the type `login`. */
  login?: Address & { access: Access; call: object }
}

const TOKEN = named('vars.token', { kind: 'text' })

export function accessOf(requester: Part, outer: Scope): Access {
  const given = requester.get('authenticator')
  const scope = outer.with({ config: outer.shared.settings.config(true) })
  return given ? at(given, () => convert(given, scope, requester)) : {}
}

function convert(auth: Part, scope: Scope, requester: Part): Access {
  switch (auth.type()) {
    case 'NoAuth':
      return {}
    case 'BearerAuthenticator':
      return { auth: { type: 'bearer', token: credentialIn(auth, 'api_token', scope) } }
    case 'ApiKeyAuthenticator': {
      const option = auth.get('inject_into')
      const { place, name, keys } = option
        ? targetOf(option, scope)
        : { place: 'headers', name: scope.text(auth.need('header')), keys: [] }
      if (keys.length > 1) auth.refuse('An API key cannot be put in a nested field of the body.')
      const where = place === 'headers' ? 'header' : place === 'query' ? 'query' : 'body'
      return { auth: { type: 'apiKey', in: where, name, value: credentialIn(auth, 'api_token', scope) } }
    }
    case 'BasicHttpAuthenticator': {
      const username = textTemplate(scope.value(auth.need('username')))
      const given = auth.get('password') && scope.value(auth.need('password'))
      // Where the key is the user name, a password such as "X" only fills the place.
      const isFiller = !given || (isConstant(given) && username.includes('secrets.'))
      const password = isFiller ? given && textTemplate(given) : credentialIn(auth, 'password', scope)
      return { auth: { type: 'basic', username, password } }
    }
    case 'OAuthAuthenticator':
      return oauthOf(auth, scope)
    case 'JwtAuthenticator':
      return { auth: { type: 'jwt', ...jwtOf(auth, scope), ...jwtPlaceOf(auth, scope) } }
    case 'SessionTokenAuthenticator':
      return sessionOf(auth, scope)
    case 'LegacySessionTokenAuthenticator':
      return legacySessionOf(auth, scope, requester)
    case 'SelectiveAuthenticator':
      return convert(chosenIn(auth, scope), scope, requester)
    default:
      return auth.refuseType()
  }
}

function jwtPlaceOf(auth: Part, scope: Scope) {
  const [option, prefix] = [auth.get('request_option'), auth.get('header_prefix')]
  const target = option && targetOf(option, scope)
  if (target && target.place !== 'headers') auth.refuse('A JWT can be sent only in a header.')
  return { tokenHeader: target?.name, tokenPrefix: prefix ? scope.text(prefix) : '' }
}

function sessionOf(auth: Part, scope: Scope): Access {
  const requester = auth.need('login_requester').only('HttpRequester')
  const request = new Request(scope)
  request.read(requester, scope)
  const extract = { token: pointerIn(auth.list('session_token_path'), scope) }
  const call = { ...request.keys(requester.get('http_method')?.text.toUpperCase()), extract }
  const login = { ...addressOf(requester, scope), access: accessOf(requester, scope), call }
  const lifetime = auth.get('expiration_duration')?.text
  // Months and years are no fixed length, and a 401 signs in again anyway.
  const expiresAfter = lifetime && /^P(\d+[WD])*(T.+)?$/.test(lifetime) ? lifetime : undefined
  const access = { auth: { type: 'login', expiresAfter }, login }

  const use = auth.need('request_authentication')
  if (use.type() === 'Bearer') return { ...access, headers: { Authorization: `Bearer ${slot(TOKEN.code)}` } }
  const { place, name } = targetOf(use.need('inject_into'), scope)
  if (place !== 'headers' && place !== 'query') use.refuse('A session token can be sent only in a header or the query.')
  const spelled = use.get('api_token')
  return {
    ...access,
    [place]: { [name]: textTemplate(spelled ? scope.with({ session_token: TOKEN }).value(spelled) : TOKEN) },
  }
}

function legacySessionOf(auth: Part, scope: Scope, requester: Part): Access {
  const json = {
    username: textTemplate(scope.value(auth.need('username'))),
    password: credentialIn(auth, 'password', scope),
  }
  const call = { json, extract: { token: pointerIn([auth.need('session_token_response_key')], scope) } }
  const path = `/${scope.text(auth.need('login_url')).replace(/^\//, '')}`
  return {
    auth: { type: 'login' },
    login: { base: addressOf(requester, scope).base, path, access: {}, call },
    headers: { [scope.text(auth.need('header'))]: slot(TOKEN.code) },
  }
}

/** A connection has one way to sign in. Take the spec's default, or else the one that needs no app to be registered. */
function chosenIn(auth: Part, scope: Scope): Part {
  const keys = auth.list('authenticator_selection_path').map(({ text }) => text)
  const choices = auth.need('authenticators').entries
  const setting = scope.shared.settings.at(keys)
  const usual = keys.length === 1 ? defaultOf(setting) : undefined
  const isSimple = ([, each]: [string, Part]) => /^(Bearer|ApiKey|BasicHttp)Auth/.test(each.type())
  const [name, chosen] =
    choices.find(([name]) => name === usual) ??
    choices.find(isSimple) ??
    choices[0] ??
    auth.refuse('It has no authenticators.')
  const others = choices.map(([each]) => `"${each}"`).filter((each) => each !== `"${name}"`)
  const isTold = scope.shared.findings.some(({ message }) => message.startsWith(`The source signs in by "${name}"`))
  if (others.length > 0 && !isTold)
    scope.warn(
      auth,
      `The source signs in by "${name}", and not by ${others.join(' or ')}.`,
      'For another way, change "auth".',
    )
  return chosen
}
