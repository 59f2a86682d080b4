import { exec } from 'node:child_process'
import { readdirSync } from 'node:fs'
import { promisify } from 'node:util'
import SwaggerParser from '@apidevtools/swagger-parser'
import { createOwner, createToken, SIGNED_OUT, startInlet, withToken } from './accounts'
import { expect, expectAccessible, sendJson, test } from './support'

const sourceText = (name, url) => `# Kept as it is written
name: ${name}
url: ${url}
auth: { type: bearer, token: "{{ secrets.token }}" }
params: { since: 0 }
syncs:
  items:
    calls:
      - path: /items
        query: { day: "{{ run.date }}", since: "{{ params.since }}" }
        records: /items
        table: { name: items, key: [id], write: merge }
`

const json = async (response) => (await response).json()

async function withSource(page, baseURL, name, url) {
  const token = await createToken(page, 'Editor', name)
  const client = await withToken(baseURL, token)
  const imported = await json(client.post('/api/v1/sources', { data: sourceText(name, url) }))
  expect(imported).toEqual({ source: name, version: 1, missingSecrets: ['token'] })
  const set = await json(client.put(`/api/v1/sources/${name}/secrets/token`, { data: { value: 'secret-4471' } }))
  expect(set).toEqual({ missingSecrets: [] })
  const ends = (path, status) => expect.poll(async () => (await json(client.get(path))).status).toBe(status)
  return { client, token, ends }
}

test('two curl commands move a source to another installation, without its secret', async ({
  page,
  baseURL,
  api,
  browser,
}) => {
  test.slow()
  const { token } = await withSource(page, baseURL, 'carried', api.url)
  const other = await startInlet()
  try {
    const there = await (await browser.newContext({ storageState: SIGNED_OUT })).newPage()
    await createOwner(there.request, other.url)
    const env = {
      PATH: process.env.PATH,
      OLD: baseURL,
      OLD_TOKEN: token,
      NEW: other.url,
      NEW_TOKEN: await createToken(there, 'Editor', 'mover', other.url),
    }
    await there.close()
    const { stdout } = await promisify(exec)(
      `curl -fsS -H "Authorization: Bearer $OLD_TOKEN" $OLD/api/v1/sources/carried/export |
        curl -sS -H "Authorization: Bearer $NEW_TOKEN" --data-binary @- $NEW/api/v1/sources`,
      { env },
    )
    expect(JSON.parse(stdout)).toEqual({ source: 'carried', version: 1, missingSecrets: ['token'] })
    const client = await withToken(other.url, env.NEW_TOKEN)
    expect(await (await client.get('/api/v1/sources/carried/export')).text()).toBe(sourceText('carried', api.url))
    expect(await json(client.get('/api/v1/sources'))).toMatchObject({ sources: [{ name: 'carried' }] })
  } finally {
    await other.stop()
  }
})

test('runs and backfills are started, read, retried and cancelled', async ({ page, baseURL, api }) => {
  test.slow()
  const { client, ends } = await withSource(page, baseURL, 'driven', api.url)
  const plan = { source: 'driven', sync: 'items' }
  const received = []
  let broken = '2024-01-02'
  api.answer = ({ url, headers }, response) => {
    received.push(`${url} ${headers.authorization}`)
    sendJson(response, { items: [{ id: 1 }] }, url.includes(broken) ? 404 : 200)
  }
  const data = Buffer.from('{"source":"driven","sync":"items","date":"2023-05-06","params":{"since":9007199254740993}}')
  const run = await json(client.post('/api/v1/runs', { data }))
  await ends(`/api/v1/runs/${run.id}`, 'succeeded')
  expect(received).toEqual(['/items?day=2023-05-06&since=9007199254740993 Bearer secret-4471'])
  expect(await json(client.get('/api/v1/runs?source=driven'))).toMatchObject({
    runs: [{ id: run.id, rows: 1, trigger: 'api' }],
  })
  expect((await json(client.get('/api/v1/sources/driven'))).syncs).toMatchObject([{ lastStatus: 'succeeded' }])
  expect(await (await client.get('/api/metrics')).text()).toContain(
    'inlet_sync_last_rows{source="driven",sync="items"} 1\n',
  )

  const startBackfill = async () =>
    `/api/v1/backfills/${(await json(client.post('/api/v1/backfills', { data: { ...plan, from: '2024-01-01', to: '2024-01-03' } }))).id}`
  const backfill = await startBackfill()
  await ends(backfill, 'failed')
  expect((await json(client.get(backfill))).counts).toMatchObject({ succeeded: 2, failed: 1 })
  broken = 'none'
  await client.post(`${backfill}/retry`)
  await ends(backfill, 'succeeded')

  api.answer = () => {}
  const hanging = `/api/v1/runs/${(await json(client.post('/api/v1/runs', { data: plan }))).id}`
  await ends(hanging, 'running')
  for (const path of [hanging, await startBackfill()]) {
    await client.post(`${path}/cancel`)
    await ends(path, 'cancelled')
  }

  await page.goto('/settings/audit')
  await expect(page.getByRole('row').filter({ hasText: 'Set secret' }).first()).toContainText('with the token driven')
  await expect(page.getByRole('table')).not.toContainText('secret-4471')
})

test('bad requests and weak tokens get a status and a reason', async ({ page, baseURL, api }) => {
  const { client } = await withSource(page, baseURL, 'strict', api.url)
  const text = sourceText('strict', api.url)
  const outcome = async (sent) => `${(await sent).status()} ${(await json(sent)).problem?.message}`
  const post = (path, data) => outcome(client.post(`/api/v1/${path}`, { data }))
  expect(await post('sources', text)).toMatch(/^409 There is already/)
  expect(await post('sources', 'name: [')).toMatch(/^400/)
  expect(await post('sources', 'x'.repeat(5_000_001))).toMatch(/^413/)
  expect(await post('runs', '{"source":')).toBe('400 The body is not a JSON object.')
  expect(await post('runs', { source: 'strict', sync: 'items', ful: true })).toMatch(/^400 .*"ful"/)
  expect(await post('runs', { source: 'none', sync: 'items' })).toBe('404 There is no source "none".')
  const replace = (data) => json(client.post('/api/v1/sources?replace=true', { data }))
  expect(await replace(text)).toMatchObject({ version: 1 })
  expect(await replace(`\ufeff${text.replaceAll('\n', '\r\n')}`)).toMatchObject({ version: 2, missingSecrets: [] })
  expect(await replace(sourceText('strict', 'https://elsewhere.example'))).toMatchObject({ missingSecrets: ['token'] })

  const reader = await withToken(baseURL, await createToken(page, 'Viewer', 'reader'))
  expect((await reader.get('/api/v1/sources')).status()).toBe(200)
  expect(await outcome(reader.post('/api/v1/runs', { data: {} }))).toMatch(/^403 This needs the editor role/)
  expect((await reader.get('/settings/tokens', { maxRedirects: 0 })).status()).toBe(307)
  await page.reload()
  await expectAccessible(page)
  await page.getByRole('row').filter({ hasText: 'reader' }).getByRole('button').click()
  await page.getByRole('alertdialog').getByRole('button', { name: 'Revoke token' }).click()
  await expect.poll(async () => (await reader.get('/api/metrics')).status()).toBe(401)
  expect(await json(reader.get('/api/health'))).toEqual({ ok: true })
})

test('the OpenAPI document is valid, and has every route', async ({ request }) => {
  const document = await json(request.get('/api/v1/openapi.json'))
  const served = readdirSync('app/api/v1', { recursive: true })
    .filter((file) => file.endsWith('route.ts') && !file.startsWith('openapi'))
    .map((file) => `/api/v1/${file.replace('/route.ts', '').replace(/\[(\w+)\]/g, '{$1}')}`)
  expect(Object.keys(document.paths).sort()).toEqual([...served, '/api/metrics'].sort())
  expect(document.paths['/api/v1/runs'].post.requestBody.content['application/json'].schema.required).toEqual([
    'source',
    'sync',
  ])
  await SwaggerParser.validate(document, { resolve: { external: false } })
})
