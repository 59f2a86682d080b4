import { randomBytes } from 'node:crypto'
import { setTimeout as sleep } from 'node:timers/promises'
import { Client } from 'undici'
import { expect, onTestFinished, test } from 'vitest'
import { Answer, answer, serve } from '../../../test/api'
import { InFlight } from './in-flight'

test('a reader that is slower than the server holds it back, and gets every byte once', async () => {
  const sent = randomBytes(3_000_000).toString('hex')
  const api = await serve(() => answer(200, sent))
  const client = new Client(api.url)
  onTestFinished(() => client.destroy())
  const flight = new InFlight()
  await flight.start(client, { path: '/', method: 'GET' })
  await sleep(100)
  expect(flight.body.readableLength).toBeLessThan(16)
  let received = ''
  for await (const chunk of flight.body) {
    expect(chunk.length).toBeGreaterThan(0)
    received += chunk
    await sleep(1)
  }
  expect(received === sent).toBe(true)
})

const FILLS_BUFFER = 'x'.repeat(256 * 1024)

test.each([
  ['a length', { 'content-length': FILLS_BUFFER.length }],
  ['chunks', {}],
  ['a length and Connection: close', { 'content-length': FILLS_BUFFER.length, connection: 'close' }],
])('a whole body with %s survives a connection that closes while it is held back', async (_, headers) => {
  const api = await serve(
    () =>
      new Answer((response) => {
        const { socket } = response
        response.writeHead(200, headers).end(FILLS_BUFFER, () => socket.end())
      }),
  )
  const client = new Client(api.url)
  onTestFinished(() => client.destroy())
  const flight = new InFlight()
  await flight.start(client, { path: '/', method: 'GET' })
  await sleep(200)
  expect(Buffer.concat(await flight.body.toArray()).length).toBe(FILLS_BUFFER.length)
})

test('a request that is stopped while it is held back frees its connection', async () => {
  const api = await serve(({ number }) => answer(200, number === 1 ? FILLS_BUFFER.repeat(20) : 'next'))
  const client = new Client(api.url)
  onTestFinished(() => client.destroy())
  const [first, second] = [new InFlight(), new InFlight()]
  await first.start(client, { path: '/', method: 'GET' })
  await sleep(50)
  first.stop()
  await second.start(client, { path: '/', method: 'GET' })
  expect((await second.body.toArray()).join('')).toBe('next')
})
