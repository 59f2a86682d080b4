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
  const route = routes.find((route) => route.path === path && route.method === request.method)
  if (!route) throw new Refusal(404, `No such endpoint. GET ${DEMO_PATH} lists them.`)
  if (request.headers.get('authorization') !== `Bearer ${DEMO_TOKEN}`)
    throw new Refusal(401, `Send the bearer token that GET ${DEMO_PATH} shows.`)
  return route.answer(url, request)
}

function index(): Response {
  return json({
    name: 'Inlet demo shop',
    auth: { type: 'bearer', token: DEMO_TOKEN },
    endpoints: routes.map(({ method, path, about }) => ({ method, path: DEMO_PATH + path, about })),
  })
}
