import { expect, test } from 'vitest'
import { answer, serve } from '../../../test/api'
import { failureOf, ITEMS, load } from '../../../test/auth'

const KEY = 'zz9/k+e=y'
const apiKey = (place) => (value) => ({ type: 'apiKey', in: place, name: 'key', value })
const basicOf = ({ headers }) => Buffer.from(headers.authorization.slice('Basic '.length), 'base64').toString()

test.each([
  ['basic', (password) => ({ type: 'basic', username: 'änn', password }), {}, (seen) => basicOf(seen).split('änn:')[1]],
  [
    'basic with a key as the user',
    (username) => ({ type: 'basic', username }),
    {},
    (seen) => basicOf(seen).slice(0, -1),
  ],
  ['bearer', (token) => ({ type: 'bearer', token }), {}, ({ headers }) => headers.authorization.split('Bearer ')[1]],
  [
    'bearer as pasted',
    (token) => ({ type: 'bearer', token: `Bearer ${token}\n` }),
    {},
    ({ headers }) => headers.authorization.slice(7),
  ],
  ['a key in a header', apiKey('header'), {}, ({ headers }) => headers.key],
  ['a key in the query', apiKey('query'), { query: { a: 1 } }, ({ query }) => query.a && query.key],
  [
    'a key in a cookie',
    apiKey('cookie'),
    { headers: { Cookie: 'a=1' } },
    ({ headers }) => headers.cookie.split('a=1; key=')[1],
  ],
  [
    'a key in a form',
    apiKey('body'),
    { form: { a: 1 } },
    ({ body }) => body.startsWith('a=1&') && new URLSearchParams(body).get('key'),
  ],
  ['a key in JSON', apiKey('body'), { json: { a: 1 } }, ({ body }) => JSON.parse(body).a && JSON.parse(body).key],
  ['a key in a POST with no body', apiKey('body'), { method: 'POST' }, ({ body }) => JSON.parse(body).key],
])('%s is accepted, and a wrong one is refused and masked', async (_, authOf, call, keyIn) => {
  const api = await serve((seen) =>
    keyIn(seen) === KEY ? [{ id: 1 }] : answer(401, { key: keyIn(seen), header: seen.headers.authorization }),
  )
  expect(await load(api.url, authOf(KEY), { ...ITEMS, ...call })).toEqual([1])
  const failure = await failureOf(load(api.url, authOf('zz9/wrong'), { ...ITEMS, ...call }))
  expect(failure).toMatch(/refused the credentials.*"key":"•/s)
  expect(failure).not.toMatch(/zz9|Basic \w/)
})

test.each([[{}], [{ json: [1] }], [{ body: '<a/>' }], [{ body: '{"a": ' }]])(
  'a key for the body has no place in %j',
  async (call) => {
    const { url } = await serve(() => [])
    expect(await failureOf(load(url, apiKey('body')(KEY), { ...ITEMS, ...call }))).toMatch(/no JSON object or form/)
  },
)
