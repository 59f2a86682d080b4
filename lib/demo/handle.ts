import { authorize, DEMO_CLIENT, isAccessToken, issueToken } from './oauth'
import { json, Refusal } from './respond'
import { routes } from './routes'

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
  if (path === '') return index()
  if (path === '/oauth/authorize') return authorize(url, request)
  if (path === '/oauth/token' && request.method === 'POST') return issueToken(request)
  const route = routes.find((route) => route.path === path && route.method === request.method)
  if (!route) throw new Refusal(404, `No such endpoint. GET ${DEMO_PATH} lists them.`)
  const token = /^Bearer (.+)/.exec(request.headers.get('authorization') ?? '')?.[1] ?? ''
  if (token !== DEMO_TOKEN && !isAccessToken(token))
    throw new Refusal(401, `Send the bearer token that GET ${DEMO_PATH} shows.`)
  return route.answer(url, request)
}

function index(): Response {
  return json({
    name: 'Inlet demo shop',
    auth: { type: 'bearer', token: DEMO_TOKEN },
    oauth2: { authorizeUrl: `${DEMO_PATH}/oauth/authorize`, tokenUrl: `${DEMO_PATH}/oauth/token`, ...DEMO_CLIENT },
    endpoints: routes.map(({ method, path, about }) => ({ method, path: DEMO_PATH + path, about })),
  })
}
