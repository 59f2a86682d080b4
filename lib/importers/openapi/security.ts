// From security schemes to the auth of a connection.
import { columnNameOf } from '../../engine/shape/column-name'
import type { Finding } from '../importer'
import { identifierOf } from '../names'
import { slot } from '../templates'
import type { Operation } from './operations'
import type { Part } from './part'
import type { Server } from './server'

/** The grants by their names in OpenAPI 3 and 2. Those that need no browser come first. */
const GRANTS = {
  clientCredentials: 'client_credentials',
  application: 'client_credentials',
  password: 'password',
  authorizationCode: 'authorization_code',
  accessCode: 'authorization_code',
}

type Auth = Record<string, string | undefined>

interface Way {
  auth?: Auth
  /** The lower, the less it takes to use. */
  effort: number
  finding?: Finding
}

export interface Security {
  /** The names of its schemes. Empty if it needs none. */
  name: string
  auth?: Auth
  headers: Record<string, string>
  query: Record<string, string>
  scopes: string[]
  findings: Finding[]
}

const schemesOf = (root: Part) =>
  root.get('securityDefinitions').exists
    ? root.get('securityDefinitions')
    : root.get('components').get('securitySchemes')

/** Of the ways that an operation accepts, the simplest. An API that `takesToken` as a parameter needs no browser. */
export function securityOf(operation: Operation, root: Part, server: Server, takesToken: boolean): Security {
  const schemes = schemesOf(root)
  const asked = [operation.part, root].map((each) => each.get('security')).find(({ exists }) => exists)
  const [firstScheme] = schemes.entries()
  const requirements = asked?.items().map((each) => each.entries()) ?? (firstScheme ? [[firstScheme]] : [])
  const options = requirements
    .filter((requirement) => requirement.length > 0)
    .map((requirement) =>
      requirement.map(([name, scopes]) => {
        // With several schemes, each needs secrets of its own.
        const prefix = schemes.entries().filter(([, each]) => kindOf(each) === kindOf(schemes.get(name))).length > 1
        const secret = (word: string) =>
          slot(`secrets.${identifierOf(prefix ? columnNameOf(word === 'api_key' ? [name] : [name, word]) : word)}`)
        const scheme = schemes.get(name)
        return { name, scopes, ...wayOf(name, scheme.exists ? scheme : scopes, secret, server, takesToken) }
      }),
    )
  const effortOf = (ways: Way[]) => ways.reduce((sum, { effort }) => sum + effort, 0)
  const [ways = []] = options.toSorted((a, b) => effortOf(a) - effortOf(b))

  const security: Security = {
    name: ways.map(({ name }) => name).join('_'),
    headers: {},
    query: {},
    scopes: [],
    findings: [],
  }
  for (const { name, auth, finding, scopes } of ways.toSorted(
    (a, b) => Number(a.auth?.type === 'apiKey') - Number(b.auth?.type === 'apiKey'),
  )) {
    if (finding) security.findings.push(finding)
    security.scopes.push(...scopes.items().map(({ value }) => String(value)))
    if (!auth) continue
    const { in: where, name: key = '', value = '' } = auth
    if (!security.auth) security.auth = auth
    else if (where === 'query') security.query[key] = value
    else if (where === 'header') security.headers[key] = value
    else if (where === 'cookie')
      security.headers.Cookie = [security.headers.Cookie ?? [], `${key}=${value}`].flat().join('; ')
    else
      security.findings.push(
        scopes.finding(
          'omitted',
          `"${name}" is needed beside another scheme, and a connection has one "auth".`,
          'Add its header under "headers".',
        ),
      )
  }
  if (!asked && firstScheme)
    security.findings.push(
      firstScheme[1].finding(
        'warning',
        `The description does not say where "${firstScheme[0]}" is needed, so it is sent.`,
      ),
    )
  return security
}

const kindOf = (scheme: Part) => `${scheme.text('type')} ${scheme.text('scheme') ?? ''}`.trim().toLowerCase()

function wayOf(name: string, scheme: Part, secret: (word: string) => string, server: Server, takesToken: boolean): Way {
  const kind = kindOf(scheme)
  const bearer = { type: 'bearer', token: secret('token') }
  const login = { username: secret('username'), password: secret('password') }
  if (kind === 'http bearer') return { auth: bearer, effort: 1 }
  if (/^(http )?(basic|digest)$/.test(kind)) return { auth: { type: kind.replace('http ', ''), ...login }, effort: 2 }
  if (kind === 'apikey') {
    const auth = { type: 'apiKey', in: scheme.text('in'), name: scheme.text('name'), value: secret('api_key') }
    const message = `"${name}" is the whole Authorization header, so its secret needs any word such as "Bearer" too.`
    const isWhole = /^authorization$/i.test(auth.name ?? '')
    return {
      auth,
      effort: auth.in === 'header' ? 1 : 3,
      finding: isWhole ? scheme.finding('warning', message) : undefined,
    }
  }
  if (kind !== 'oauth2' && kind !== 'openidconnect') {
    const message = `The security scheme "${name}" ${kind ? `is of a kind (${kind}) that is not carried over` : 'is not defined in this file'}.`
    return { effort: 100, finding: scheme.finding('omitted', message, 'Set up "auth" or "tls" on the connection.') }
  }

  const flows = new Map([...scheme.get('flows').entries(), [scheme.text('flow') ?? '', scheme]])
  const [flowName = '', grant] = Object.entries(GRANTS).find(([flow]) => flows.get(flow)?.text('tokenUrl')) ?? []
  const flow = grant ? flows.get(flowName) : undefined
  const needsBrowser = grant === 'authorization_code'
  if (!flow || (needsBrowser && takesToken)) {
    const message = `"${name}" is carried over as a bearer token, which you obtain yourself.`
    return {
      auth: bearer,
      effort: 6,
      finding: scheme.finding('warning', message, 'If the token expires, use "oauth2" instead.'),
    }
  }
  const auth = {
    type: 'oauth2',
    grant,
    tokenUrl: urlOf(flow.text('tokenUrl'), server),
    authorizeUrl: needsBrowser ? urlOf(flow.text('authorizationUrl'), server) : undefined,
    clientId: secret('client_id'),
    clientSecret: secret('client_secret'),
    ...(grant === 'password' && login),
  }
  const message = `"${name}" needs a sign-in with a browser.`
  const fix = 'Press Connect in the builder, or add a "refreshToken" to "auth".'
  return {
    auth,
    effort: needsBrowser ? 5 : 4,
    finding: needsBrowser ? scheme.finding('warning', message, fix) : undefined,
  }
}

/** A URL on the API's own host moves with it, so that a sandbox's credentials are not sent to production. */
function urlOf(url: string | undefined, server: Server): string | undefined {
  if (url === undefined || !URL.canParse(url, server.url)) return url
  const resolved = new URL(url, `${server.url}/`)
  const isOwn = URL.canParse(server.written) && new URL(server.written).origin === resolved.origin
  return isOwn ? new URL(server.url).origin + resolved.pathname + resolved.search : resolved.href
}
