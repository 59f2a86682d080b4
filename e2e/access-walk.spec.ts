// Finds every page, route and server action in the source tree, and tries each as a stranger and as a viewer.
// A new one is expected to refuse both, unless it is a page or a GET, which viewers may read, or is listed here.
import { readdirSync, readFileSync } from 'node:fs'
import { addUser, signIn, stranger } from './accounts'
import { expect, test } from './support'

const OPEN_TO_ANYONE = [
  'GET /sign-in',
  'GET /api/health',
  'GET /source.schema.json',
  'POST /api/auth/sign-in',
  'POST /api/auth/set-up',
  'GET /demo/[[...path]]',
  'POST /demo/[[...path]]',
]
const VIEWERS_MAY = ['changePassword', 'createToken', 'revokeToken', 'POST /api/auth/sign-out']
const VIEWERS_MAY_NOT_READ = [
  'GET /settings/users',
  'GET /settings/audit',
  'GET /sources/new',
  'GET /sources/[id]/sql',
  'GET /oauth/callback',
  'GET /api/sources/[id]/draft',
]

const ANY_ID = '01900000-0000-7000-8000-000000000000'
const read = (file) => readFileSync(file, 'utf8')
const files = ['app', 'components', 'lib']
  .flatMap((folder) => readdirSync(folder, { recursive: true }).map((name) => `${folder}/${name}`))
  .filter((file) => /\.tsx?$/.test(file))

const endpoints = files
  .filter((file) => /^app\/(.*\/)?(page|route)\.tsx?$/.test(file))
  .flatMap((file) => {
    const pattern = file.replace(/^app|\/\([^/]*\)|\/[^/]*$/g, '') || '/'
    const path = pattern.replace(/\/\[\[.*\]\]/, '').replace(/\[[^\]]*\]/g, ANY_ID)
    const exported = /(?<=(?:const|function|as) )(GET|HEAD|POST|PUT|PATCH|DELETE|OPTIONS)\b/g
    const methods = /page\.tsx?$/.test(file) ? ['GET'] : read(file).match(exported)
    return methods.map((method) => ({ name: `${method} ${pattern}`, method, path }))
  })

/** The build leaves out an action that no page uses, and then nothing can call it. */
function builtActions() {
  const { node } = JSON.parse(read('.next/server/server-reference-manifest.json'))
  return Object.entries(node).map(([id, { exportedName, filename, workers }]) => ({
    id,
    name: exportedName,
    file: filename,
    path:
      Object.keys(workers)[0]
        .replace(/^app|\/\([^/]*\)|\/page$/g, '')
        .replace(/\[[^\]]*\]/g, ANY_ID) || '/',
  }))
}

const send = (client, { method, path }) => client.fetch(path, { method, maxRedirects: 0 })
const call = (client, { id, path }) =>
  client.post(path, { headers: { 'next-action': id, 'content-type': 'text/plain' }, data: '[{}]', maxRedirects: 0 })

test('every export of a server-action file is made by the wrapper', () => {
  const declared = files
    .filter((file) => /^\s*['"]use server['"]/m.test(read(file)))
    .flatMap((file) => read(file).match(/^export (?!type |interface ).*\n?.*/gm) ?? [`an inline action in ${file}`])
  expect(declared.length).toBeGreaterThanOrEqual(builtActions().length)
  expect(declared.filter((line) => !/^export const \w+ =\s+action[(<]/.test(line))).toEqual([])
})

test('a stranger reaches nothing but what is open to anyone', async ({ baseURL }) => {
  const client = await stranger(baseURL, { 'x-inlet-ticket': ANY_ID })
  const reached = []
  for (const endpoint of endpoints) {
    const response = await send(client, endpoint)
    const refused = response.status() === 401 || response.headers().location?.startsWith('/sign-in')
    if (!refused || endpoint.path === '/demo') reached.push(endpoint.name)
  }
  expect(reached.sort()).toEqual(OPEN_TO_ANYONE.toSorted())
  expect((await client.get('/demo')).status()).toBe(200)

  for (const action of builtActions())
    for (const path of [action.path, '/sign-in'])
      expect((await call(client, { ...action, path })).status(), `${action.name} at ${path}`).toBe(401)
})

test('a viewer changes nothing but their own account', async ({ page, baseURL }) => {
  const client = await stranger(baseURL)
  expect(await signIn(client, await addUser(page, 'Viewer', 'walker'))).toEqual({ ok: true })
  const allowed = []
  const unread = []
  for (const action of builtActions())
    if (!(await (await call(client, action)).text()).includes('"code":"forbidden"')) allowed.push(action.name)

  const guarded = endpoints.filter(({ name }) => !OPEN_TO_ANYONE.includes(name))
  const signsOut = ({ path }) => Number(path.endsWith('/sign-out'))
  for (const endpoint of guarded.sort((a, b) => signsOut(a) - signsOut(b))) {
    const response = await send(client, endpoint)
    expect(response.status(), endpoint.name).not.toBe(401)
    const refused = response.status() === 403 || response.headers().location === '/'
    if (endpoint.method === 'GET' && refused) unread.push(endpoint.name)
    if (endpoint.method !== 'GET' && !refused) allowed.push(endpoint.name)
  }
  expect(allowed.sort()).toEqual(VIEWERS_MAY.toSorted())
  expect(unread.sort()).toEqual(VIEWERS_MAY_NOT_READ.toSorted())
})
