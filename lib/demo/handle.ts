import { authorize, DEMO_CLIENT, isAccessToken, issueToken } from './oauth'
import { json, Refusal } from './respond'
import { type Route, routes } from './routes'

export const DEMO_PATH = '/demo'
/** Public on purpose: it guards made-up data, and is there to show how a token is used. */
export const DEMO_TOKEN = 'shop-token-2468'

export async function handleDemo(request: Request): Promise<Response> {
  try {
    return await dispatch(request)
  } catch (error) {
    if (!(error instanceof Refusal)) throw error
    const headers: Record<string, string> = error.status === 401 ? { 'www-authenticate': 'Bearer' } : {}
    return json({ error: error.message }, { status: error.status, headers })
  }
}

function dispatch(request: Request): Response | Promise<Response> {
  const url = new URL(request.url)
  const path = url.pathname.slice(DEMO_PATH.length).replace(/\/$/, '')
  if (path === '') return index(request)
  if (path === '/oauth/authorize') return authorize(url, request)
  if (path === '/oauth/token' && request.method === 'POST') return issueToken(request)
  const [, resource, id = '', ...rest] = path.split('/')
  const paths = [path, ['', resource, '{id}', ...rest].join('/')]
  const route = routes.find((route) => paths.includes(route.path) && route.method === request.method)
  if (!route) throw new Refusal(404, `No such endpoint. GET ${DEMO_PATH} lists them.`)
  const token = /^Bearer (.+)/.exec(request.headers.get('authorization') ?? '')?.[1] ?? ''
  if (token !== DEMO_TOKEN && !isAccessToken(token))
    throw new Refusal(401, `Send the bearer token that GET ${DEMO_PATH} shows.`)
  return route.answer(url, request, id)
}

/** A command that calls a route of the demo at `origin`. */
export function curlOf({ method, path, example }: Route, origin: string): string {
  const url = origin + DEMO_PATH + path.replace('{id}', String(example?.id))
  const body = example?.json ? ` --json '${JSON.stringify(example.json)}'` : method === 'GET' ? '' : ` -X ${method}`
  return `curl ${url} -H 'Authorization: Bearer ${DEMO_TOKEN}'${body}`
}

function index(request: Request): Response {
  const { protocol, host } = new URL(request.url)
  const origin = `${protocol}//${request.headers.get('host') ?? host}`
  return json(
    {
      name: 'Inlet demo shop',
      auth: { type: 'bearer', token: DEMO_TOKEN },
      oauth2: { authorizeUrl: `${DEMO_PATH}/oauth/authorize`, tokenUrl: `${DEMO_PATH}/oauth/token`, ...DEMO_CLIENT },
      endpoints: routes.map((route) => ({
        method: route.method,
        path: DEMO_PATH + route.path,
        about: route.about,
        curl: curlOf(route, origin),
      })),
    },
    // People read this one in a browser.
    { indent: 2 },
  )
}
