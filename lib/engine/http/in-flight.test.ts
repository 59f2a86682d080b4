import { randomBytes } from 'node:crypto'
import { setTimeout as sleep } from 'node:timers/promises'
import { Client } from 'undici'
import { expect, onTestFinished, test } from 'vitest'
import { answer, serve } from '../../../test/api'
import { InFlight } from './in-flight'

test('a reader that is slower than the server holds it back, and gets every byte once', async () => {
  const sent = randomBytes(3_000_000).toString('hex')
  const api = await serve(() => answer(200, sent))
  const client = new Client(api.url)
  onTestFinished(() => client.destroy())
  const flight = new InFlight()
  await flight.start(client, { path: '/', method: 'GET' })
  await sleep(100)
  expect(flight.body.readableLength).toBeLessThan(1_000_000)
  let received = ''
  for await (const chunk of flight.body) {
    expect(chunk.length).toBeGreaterThan(0)
    received += chunk
    await sleep(1)
  }
  expect(received === sent).toBe(true)
})
