import { setTimeout as sleep } from 'node:timers/promises'
import { describe, expect, test } from 'vitest'
import { parse } from 'yaml'
import { Answer, answer, serve } from '../../../test/api'
import { failureOf } from '../../../test/load'
import { apiText, convert, extractor, get, json, post, runBoth, syncText } from '../../../test/magritte'
import { printSource } from '../print'

const ok = () => ({})
const given = (initialStateVars, more = {}) => ({ sync: { initialStateVars }, ...more })
const first = async (call, options) => (await runBoth(ok, [call], options)).requests[0]

describe('a request', () => {
  test('joins the URL and the path, and merges the three queries', async () => {
    const options = { base: '/v2/', api: { parameters: { a: 'source', b: 'source', c: 'source' } } }
    expect((await first(get('/x?a=path&b=path', { parameters: { a: 'call' } }), options)).url).toBe(
      '/v2/x?b=path&a=call&c=source',
    )
  })

  test('a variable in the path keeps its slashes and escapes', async () => {
    const request = await first(get('{%link%}'), given({ link: '/a b/50%25/é#?x=1&y=100%' }, { base: '/v2' }))
    expect(request.url).toBe('/v2/a%20b/50%25/%C3%A9%23?x=1&y=100%25')
  })

  test('a whole URL is followed on the same origin only', async () => {
    const other = await serve(ok)
    const calls = [get('/', { extractor: [json({ link: '/link' })] }), get('{%link%}')]
    expect((await runBoth(({ headers }) => ({ link: `http://${headers.host}/next` }), calls)).urls[1]).toBe('/next')
    expect(await failureOf(runBoth(() => ({ link: `${other.url}/next` }), calls))).toMatch(
      /^sync.yaml:11: .*not the origin/,
    )
    expect(other.requests).toEqual([])
  })

  test('text from a response is never expanded', async () => {
    const calls = [
      get('/', { extractor: [json({ 'my-text': '/x' })] }),
      get('/', { parameters: { x: '{% my-text %}' } }),
    ]
    expect((await runBoth(() => ({ x: '{{pass}} {%x%}' }), calls)).requests[1].query.x).toBe('{{pass}} {%x%}')
  })

  test.each([
    [
      { body: '{"a":"{%text%}","b":{%text%},"c":{%digits%},"d":{"e":{%list%}}}' },
      'application/json',
      '{"a":"<\\"&","b":"<\\"&","c":12,"d":{"e":[1]}}',
    ],
    [{ body: { a: '{{pass}}', b: ['{%digits%}', 2, null] } }, 'application/json', '{"a":"p\\"w&d","b":["12",2,null]}'],
    [{ body: '<a>{%text%}</a>', requestMimeType: 'text/xml' }, 'text/xml', '<a><"&</a>'],
    [
      { body: 'a {{ b c }} {{%digits%}}', requestMimeType: 'text/plain', method: 'PUT' },
      'text/plain',
      'a {{ b c }} {12}',
    ],
    [
      { body: '{"a":"{%text%}"}', requestMimeType: 'appliation/json', method: 'PATCH' },
      'application/json',
      '{"a":"<\\"&"}',
    ],
    [{ formBody: { a: '{%text%}', n: 1 } }, 'application/x-www-form-urlencoded', 'a=%3C%22%26&n=1'],
  ])('the body of %j', async (more, type, text) => {
    const { headers, body, method } = await first(post('/', more), given({ text: '<"&', digits: '12', list: [1] }))
    expect([method, headers['content-type'], body]).toEqual([more.method ?? 'POST', type, text])
  })

  test("a call's headers replace the source's, in any case", async () => {
    const api = { headers: { 'X-Team': 'all', 'X-Key': '{{api-key}}' } }
    expect((await first(get('/', { headers: { 'x-team': 7 } }), { api })).headers).toMatchObject({
      'x-team': '7',
      'x-key': 'key-123456',
    })
  })

  test("the source's body is used, merged, or left off a GET", async () => {
    const api = {
      type: 'magritte-rest-auth-call-source',
      authCalls: [],
      requestMimeType: 'application/json',
      body: '{"u":"{{user}}","n":0}',
    }
    const calls = [post('/'), post('/', { body: '{"n": {%n%}}' }), post('/', { body: { m: 1 } }), get('/')]
    const { requests, warnings } = await runBoth(ok, calls, given({ n: 5 }, { api }))
    expect(requests.map(({ body }) => body)).toEqual([
      '{"u":"mira","n":0}',
      '{"u":"mira","n":5}',
      '{"u":"mira","n":0,"m":1}',
      '',
    ])
    expect(warnings).toEqual(['api.yaml:8: A GET request is sent without this body.'])
    for (const clash of [{ body: 'text' }, { formBody: { a: 1 } }])
      expect(await failureOf(runBoth(ok, [post('/', clash)], { api }))).toMatch(/^sync.yaml:7: .*both have a body/)
  })

  test('validResponseCodes replaces 200, 201 and 204', async () => {
    const status = ({ path }) => answer(Number(path.slice(1)), { a: 1 })
    expect((await runBoth(status, [get('/404', { validResponseCodes: [404] })])).bodies).toEqual(['{"a":1}'])
    expect(await failureOf(runBoth(status, [get('/200', { validResponseCodes: [404] })]))).toMatch(
      /^sync.yaml:4: .*200/s,
    )
    expect(await failureOf(runBoth(status, [get('/202')]))).toMatch(/202/)
  })

  test('retries covers a broken connection, and no status', async () => {
    const broken = new Answer((response) => response.destroy())
    const once =
      (fault) =>
      ({ number }) =>
        number === 1 ? fault : {}
    expect((await runBoth(once(broken), [post('/', { retries: 1 })])).requests).toHaveLength(2)
    expect(await failureOf(runBoth(once(broken), [get('/')]))).toMatch(/^api.yaml:5: /)
    for (const retries of [0, 3])
      expect(await failureOf(runBoth(once(answer(500)), [get('/', { retries })]))).toMatch(/500/)
  })
})

describe('a source', () => {
  const basic = `Basic ${btoa('mira:p"w&d')}`
  const signIn = (more) => post('/in', { formBody: { u: '{{user}}' }, extractor: [json({ token: '/token' })], ...more })
  const login = (more) => ({
    type: 'magritte-rest-auth-call-source',
    headers: { 'X-Token': '{%token%}' },
    authCalls: [signIn()],
    ...more,
  })
  const tokens = ({ number }) => ({ token: `token-${number}` })

  test.each(['{{user}}:{{pass}}', 'mira:p"w&d'])('usernamePassword: %s', async (usernamePassword) => {
    expect((await first(get('/'), { api: { usernamePassword } })).headers.authorization).toBe(basic)
  })

  test('auth calls take nothing from their source, and are not saved', async () => {
    const api = login({ parameters: { v: 1 }, usernamePassword: '{{user}}:{{pass}}' })
    const { requests, names } = await runBoth(tokens, [get('/a', { parameters: { t: '{%token%}' } })], { api })
    expect(requests.map(({ url, headers }) => [url, headers['x-token'], headers.authorization])).toEqual([
      ['/in', undefined, undefined],
      ['/a?t=token-1&v=1', 'token-1', basic],
    ])
    expect(names).toEqual(['shop_a_20240310-030000.json'])
  })

  test('authExpiration signs in again', async () => {
    const handler = (request) => (request.path === '/a' ? sleep(300, {}) : tokens(request))
    const { urls } = await runBoth(handler, [get('/a'), get('/b')], { api: login({ authExpiration: '300ms' }) })
    expect(urls).toEqual(['/in', '/a', '/in', '/b'])
  })

  test("an auth call on another source uses that source's settings", async () => {
    const gate = await serve(() => ({ token: 'from-gate' }))
    const others = { gate: { type: 'magritte-rest', url: gate.url, headers: { 'X-Gate': 'yes' } } }
    const api = login({ authCalls: [signIn({ source: 'gate' })] })
    for (const calls of [[get('/a')], [get('/hello', { source: 'gate' }), get('/a', { source: 'shop' })]]) {
      const { requests } = await runBoth(ok, calls, { api, others })
      expect(requests.map(({ url, headers }) => [url, headers['x-token']])).toEqual([['/a', 'from-gate']])
    }
    expect(gate.requests[0]).toMatchObject({ url: '/in', headers: { 'x-gate': 'yes' } })
  })

  test('a session cookie can be extracted and sent', async () => {
    const authCalls = [signIn({ extractor: [extractor('set-cookie-header', { assign: { token: 'sid' } })] })]
    const { requests } = await runBoth(() => answer(200, '', { 'set-cookie': 'sid=abcdef' }), [get('/')], {
      api: login({ authCalls }),
    })
    expect(requests[1].headers['x-token']).toBe('abcdef')
  })

  test('NTLM opens its handshake', async () => {
    const api = {
      type: 'magritte-rest-ntlm-source',
      user: '{{user}}',
      password: '{{pass}}',
      domain: 'WORKS',
      workstation: 'desk',
    }
    const handler = ({ headers }) => (headers.authorization ? {} : answer(401, '', { 'www-authenticate': 'NTLM' }))
    const { requests, printed } = await runBoth(handler, [get('/')], { api })
    expect(requests.at(-1).headers.authorization).toMatch(/^NTLM TlRMTVNTUAAB/)
    expect(parse(printed).auth).toMatchObject({ type: 'ntlm', domain: 'WORKS', workstation: 'desk' })
  })

  test('transport settings carry over, and no written credential is printed', async () => {
    const api = {
      keystorePath: '/keys/client.jks',
      keystorePassword: 'hush-1',
      insecure: true,
      tlsVersion: 'TLSv1.1',
      proxy: 'http://ann:hush%2D2@proxy.test:8888',
      headers: { Authorization: 'Bearer hush-3' },
      parameters: { api_key: 'hush-4', pageToken: 'first' },
    }
    const calls = [
      post('/x?access_token=hush-5', { body: '{"password": "hush-6"}' }),
      post('/', { body: { client_secret: 'hush-7' } }),
    ]
    const { value, file } = await convert(apiText('https://shop.test', api), syncText(calls))
    expect(value).toMatchObject({
      tls: {
        keystore: '/keys/client.jks',
        password: '{{ secrets.keystore_password }}',
        insecure: true,
        minVersion: 'TLSv1.1',
      },
      proxy: { url: 'http://proxy.test:8888', username: 'ann', password: '{{ secrets.proxy_password }}' },
      headers: { Authorization: 'Bearer {{ secrets.authorization }}' },
      query: { pageToken: 'first' },
    })
    expect(printSource(value)).not.toContain('hush')
    expect(Object.values(file.secrets).sort()).toEqual([1, 2, 3, 4, 5, 6, 7].map((n) => `hush-${n}`))
  })
})

describe('files', () => {
  test.each([
    [{ parameters: { q: 'a b', n: '{%n%}', key: '{{api_key}}' } }, {}, 'shop_v1_list_q_a_b_n_4_20240310-030000.json'],
    [{ filename: 'part_{%n%}', addTimestampToFilename: false }, { outputFileType: 'txt' }, 'part_4.txt'],
    [{ filename: 'part.json' }, { cacheToDisk: false }, 'part_20240310-030000.json'],
    [{ addTimestampToFilename: false }, { outputFileType: undefined }, 'shop_v1_list.csv'],
    [{ saveResponse: false }, {}, undefined],
  ])('%j with %j', async (more, sync, name) => {
    const csv = () => answer(200, 'a,b', { 'content-type': 'text/csv' })
    const { names } = await runBoth(csv, [get('/v1/list', more)], { sync: { initialStateVars: { n: 4 }, ...sync } })
    expect(names[0]).toBe(name)
  })

  test('a name holds the value that was sent, or else the one that came', async () => {
    const call = get('/{%n%}', {
      filename: '{%n%}_{%id%}',
      addTimestampToFilename: false,
      extractor: [json({ n: '/n', id: '/id' })],
    })
    expect((await runBoth(() => ({ n: 2, id: 'x' }), [call], given({ n: 1 }))).names).toEqual(['1_x.json'])
  })
})
