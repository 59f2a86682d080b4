import { expect, onTestFinished, test, vi } from 'vitest'
import { gate } from './gate'
import { listen } from './listen'

test('while the database is away, a request is told to come back and does not reach the app', async () => {
  const gone = await listen('127.0.0.1', 0)
  await gone.close()
  vi.stubEnv('DATABASE_URL', `postgresql://inlet@127.0.0.1:${new URL(gone.url).port}/inlet`)
  const server = await listen('127.0.0.1', 0)
  onTestFinished(() => server.close())
  server.serve(gate((_, response) => response.end('the app')))
  const response = await fetch(`${server.url}/api/v1/runs`, { headers: { authorization: 'Bearer inlet_token' } })
  expect([response.status, response.headers.get('retry-after')]).toEqual([503, '5'])
  expect(await response.json()).toMatchObject({ problem: { code: 'database' } })
})
