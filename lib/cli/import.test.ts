import { execFile } from 'node:child_process'
import { readdirSync, writeFileSync } from 'node:fs'
import https from 'node:https'
import { join } from 'node:path'
import { afterAll, beforeAll, expect, test } from 'vitest'
import { serve } from '../../test/api'
import { createCertificates } from '../../test/certificates'
import { createTestDatabase } from '../../test/database'
import { job } from '../../test/dataworks-files'
import { apiText, get, json, syncText } from '../../test/magritte'
import { describeApi, get as listing, listOf, thing } from '../../test/openapi'
import { serveProxy } from '../../test/proxy'
import { packagePath } from '../system/package-root'

const { folder: cwd, run, ca, server } = createCertificates()
let database
beforeAll(async () => {
  database = await createTestDatabase()
})
afterAll(() => database.close())

const write = (name, text) => writeFileSync(join(cwd, name), text)

function inlet(line, env = {}) {
  const options = { cwd, env: { ...process.env, DATABASE_URL: database.url, ...env } }
  return new Promise((resolve) => {
    execFile(process.execPath, [packagePath('bin/inlet.js'), ...line.split(' ')], options, (error, out, err) =>
      resolve({ status: error?.code ?? 0, out, err }),
    )
  })
}

test('magritte files run as they are, and the imported file goes on from their state', async () => {
  const api = await serve(({ query }) => ({ next: Number(query.from) + 1 }))
  write('shop.yaml', apiText(api.url, { headers: { Authorization: 'Bearer written-out' } }))
  const call = get('/feed', { parameters: { from: '{%from%}' }, extractor: [json({ from: '/next' })] })
  write('feed.yaml', syncText([call], { incrementalStateVars: { from: 1 } }))
  expect(await inlet('run shop.yaml feed.yaml --files out')).toMatchObject({ status: 0, err: '' })

  const { status, out, err } = await inlet('import shop.yaml feed.yaml')
  expect([status, err]).toEqual([0, expect.stringContaining('INLET_SECRET_AUTHORIZATION')])
  expect(out + err).not.toContain('written-out')
  write('printed.yaml', out)
  await inlet('run printed.yaml --files out', { INLET_SECRET_AUTHORIZATION: 'written-out' })
  expect(api.requests.map(({ url, headers }) => `${url} ${headers.authorization}`)).toEqual([
    '/feed?from=1 Bearer written-out',
    '/feed?from=2 Bearer written-out',
  ])
  expect(readdirSync(join(cwd, 'out'), { recursive: true }).filter((name) => name.endsWith('.json'))).toHaveLength(2)
})

test('a keystore, an unchecked server and a proxy are used', async () => {
  const api = await serve(() => ({}), https.createServer({ ...server, ca, requestCert: true }))
  const proxy = await serveProxy(api.url, 'ann:letmein')
  run('openssl pkcs12 -export -in client.crt -inkey client.key -passout pass:open-sesame -out client.p12')
  const settings = {
    keystorePath: 'client.p12',
    keystorePassword: 'open-sesame',
    insecure: true,
    tlsVersion: 'TLSv1.2',
    proxy: { url: proxy.url, username: 'ann', password: 'letmein' },
  }
  write('safe.yaml', `${syncText([get('/a')])}---\n${apiText(api.url, settings)}`)
  expect(await inlet('preview safe.yaml')).toMatchObject({ status: 0 })
  expect([api.requests.length, proxy.tunnels.length]).toEqual([1, 1])
  expect(await inlet('test safe.yaml')).toMatchObject({ status: 0 })
})

test('the endpoints of an OpenAPI description are listed, picked and run', async () => {
  const api = await serve(() => [{ id: 1 }])
  write(
    'pets.json',
    JSON.stringify(
      describeApi({ '/cats': listing(listOf(thing)), '/cats/{id}': listing(thing), '/dogs': listing(listOf(thing)) }),
    ),
  )
  expect((await inlet('import pets.json --list')).out).toMatch(/\* +GET \/cats +cats +list\n +GET \/cats\/\{id\}/)
  expect(await inlet(`run pets.json --endpoint dogs --url ${api.url}`)).toMatchObject({ status: 0 })
  expect(api.requests.map(({ url }) => url)).toEqual(['/dogs'])
  expect(await inlet('import pets.json --endpoint dgos')).toMatchObject({
    status: 2,
    out: '',
    err: expect.stringContaining('"dogs"'),
  })
})

test('what cannot be imported or run exits with 2, and prints no source', async () => {
  write('lone.yaml', syncText([get('/{{token}}')]))
  write('notes.txt', 'Buy milk.')
  const failure = (text) => ({ status: 2, out: '', err: expect.stringContaining(text) })
  expect(await inlet('import notes.txt')).toEqual(failure('not in a format'))
  expect(await inlet('validate lone.yaml')).toEqual(failure('lone.yaml:1: A sync needs a source'))
  expect((await inlet('import lone.yaml --url https://shop.test')).out).toContain('url: https://shop.test')
  write('api.yaml', apiText('https://shop.test'))
  expect(await inlet('run lone.yaml api.yaml')).toEqual(failure('lone.yaml:6: The secret "token" has no value'))
})

test("a DataWorks job takes scheduling parameters from --param, and its printed source doesn't", async () => {
  const api = await serve(() => ({ data: [{ id: 1, name: 'a' }] }))
  write('daily.json', JSON.stringify(job({ url: `${api.url}/items`, parameters: `a=\${a}&b=\${b}` })))
  const ran = await inlet("run daily.json --date 2022-12-31 --param a=$[yyyymm-1] --param b='x'")
  expect([ran.status, ran.err]).toEqual([0, ''])
  write('daily.yaml', (await inlet('import daily.json --param a=$bizdate')).out)
  expect((await inlet('run daily.yaml --date 2022-12-31 --param b=$cyctime')).err).toMatch(/--param b is sent as it is/)
  expect(api.requests.map(({ query }) => query)).toEqual([
    { a: '202212', b: 'x' },
    { a: '20221231', b: '$cyctime' },
  ])
  for (const command of ['run', 'import'])
    expect(await inlet(`${command} daily.json --param c=1`)).toMatchObject({
      status: 2,
      err: expect.stringMatching(/"c"/),
    })
})
