// Stands before Next, so that no page, route or action is reached by a stranger unless it is listed here.
import type { IncomingMessage, ServerResponse } from 'node:http'
import { findSession, type Session } from '../access/sessions'
import { actorOfToken } from '../access/tokens'
import { messageOf, type Problem } from '../model/errors'
import { admit, SIGNED_OUT } from './callers'
import type { Handler } from './listen'

const OPEN_TO_READ = /^\/(sign-in|icon\.svg|source\.schema\.json|api\/health|_next\/static\/.+)$/
const OPEN_TO_POST = /^\/api\/auth\/(sign-in|set-up)$/
const DEMO = /^\/demo(\/|$)/
const TAKES_TOKENS = /^\/api\/(v1\/|metrics$)/
const LARGEST_OPEN_BODY = 1_000_000

const BAD_TOKEN: Problem = {
  code: 'signed_out',
  message: 'The API token is missing, wrong, expired or revoked.',
  fix: 'Make one under Settings, and send it as "Authorization: Bearer TOKEN".',
}

const NO_DATABASE: Problem = {
  code: 'database',
  message: 'The database did not answer, so nothing was done.',
  fix: "Try again in a moment. If it goes on, Inlet's log has the reason.",
}

const isReading = ({ method }: IncomingMessage) => method === 'GET' || method === 'HEAD'

function isOpen(request: IncomingMessage, path: string): boolean {
  // A path such as /demo/../sources must not pass for what it starts with.
  if (!URL.canParse(path, 'http://inlet') || new URL(path, 'http://inlet').pathname !== path) return false
  return DEMO.test(path) || (isReading(request) ? OPEN_TO_READ : OPEN_TO_POST).test(path)
}

async function identify({ headers }: IncomingMessage, path: string): Promise<Session> {
  const token = TAKES_TOKENS.test(path) && headers.authorization?.match(/^Bearer +(\S+)$/i)?.[1]
  return token ? { actor: await actorOfToken(token), cookies: [] } : findSession(headers.cookie)
}

function refuse(response: ServerResponse, status: number, problem: Problem, headers = {}): void {
  response.writeHead(status, { 'content-type': 'application/json', 'cache-control': 'no-store', ...headers })
  response.end(JSON.stringify({ ok: false, problem }))
}

function turnAway(request: IncomingMessage, response: ServerResponse, path: string): void {
  if (TAKES_TOKENS.test(path)) refuse(response, 401, BAD_TOKEN, { 'www-authenticate': 'Bearer' })
  else if (isReading(request) && !path.startsWith('/api/')) {
    const query = path === '/' ? '' : `?${new URLSearchParams({ next: request.url ?? '' })}`
    response.writeHead(307, { location: `/sign-in${query}`, 'cache-control': 'no-store' }).end()
  }
  // The header takes a browser that called a server action to the sign-in page.
  else refuse(response, 401, SIGNED_OUT, { 'x-action-redirect': '/sign-in;push' })
}

export function gate(app: Handler): Handler {
  return async (request, response) => {
    const [path = ''] = (request.url ?? '').split('?')
    if (isOpen(request, path)) {
      if (request.headers['transfer-encoding'] || Number(request.headers['content-length']) > LARGEST_OPEN_BODY)
        return refuse(response, 413, { code: 'limit', message: 'The body needs a Content-Length of 1 MB at most.' })
      admit(request, response)
    } else {
      const session = await identify(request, path).catch((error) => console.error(messageOf(error).trim()))
      if (!session) return refuse(response, 503, NO_DATABASE, { 'retry-after': '5' })
      const { actor, cookies } = session
      if (!actor) return turnAway(request, response, path)
      admit(request, response, actor).setCookies(cookies)
    }
    return app(request, response)
  }
}
