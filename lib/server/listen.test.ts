import { once } from 'node:events'
import { connect } from 'node:net'
import { request } from 'undici'
import { afterAll, beforeAll, expect, test, vi } from 'vitest'
import { listen } from './listen'

let server
let port
beforeAll(async () => {
  vi.stubEnv('INLET_PUBLIC_URL', 'https://inlet.example.com/')
  server = await listen('127.0.0.1', 0)
  port = new URL(server.url).port
  server.serve((_, response) => response.end('the app'))
})
afterAll(() => server.close())

async function send(headers) {
  const filled = Object.entries(headers).flatMap(([name, value]) => [name, value.replace('PORT', port)])
  const response = await request(server.url, { method: 'POST', headers: filled })
  return { status: response.statusCode, headers: response.headers, text: await response.body.text() }
}

test.each([
  {},
  { host: 'LOCALHOST:PORT', origin: 'http://localhost:PORT' },
  { host: '[::1]:PORT' },
  { host: 'inlet.example.com', origin: 'https://inlet.example.com' },
  { 'sec-fetch-site': 'cross-site', 'sec-fetch-dest': 'document' },
  { 'sec-fetch-site': 'same-origin', 'sec-fetch-dest': 'empty' },
])('serves %j', async (headers) => {
  expect(await send(headers)).toMatchObject({
    text: 'the app',
    headers: { 'x-frame-options': 'DENY', 'x-content-type-options': 'nosniff' },
  })
})

test.each([
  { host: 'other.example:PORT' },
  { host: 'localhost.other.example:PORT' },
  { host: 'other.example', 'x-forwarded-host': 'localhost:PORT' },
  { origin: 'https://other.example' },
  { origin: 'null' },
  { origin: 'http://localhost:1' },
  { origin: 'http://inlet.example.com' },
  { 'sec-fetch-site': 'cross-site', 'sec-fetch-dest': 'image' },
])('refuses %j', async (headers) => {
  expect(await send(headers)).toMatchObject({ status: 403, text: expect.stringContaining('does not answer') })
})

test('says that the port is taken', async () => {
  await expect(listen('127.0.0.1', Number(port))).rejects.toThrow(`Port ${port} is already in use`)
})

test('will not take an empty host to mean every interface', async () => {
  await expect(listen('', 0)).rejects.toThrow('The host is empty')
})

test.each([
  [{ host: '192.0.2.7:8080', origin: 'http://192.0.2.7:8080' }, 200],
  [{ host: 'inlet:4680' }, 200],
  [{ host: 'inlet.example.com', origin: 'https://inlet.example.com' }, 200],
  [{ host: 'other.example' }, 403],
  [{ host: '192.0.2.7:8080', origin: 'http://192.0.2.8:8080' }, 403],
  [{ host: '192.0.2.7:8080', origin: 'http://192.0.2.7:9090' }, 403],
])('on every interface, answers %j with %i', async (headers, status) => {
  const wide = await listen('0.0.0.0', 0)
  wide.serve((_, response) => response.end())
  const response = await request(wide.url, { method: 'POST', headers })
  await response.body.dump()
  await wide.close()
  expect(response.statusCode).toBe(status)
})

test('refuses a public URL with no scheme', async () => {
  vi.stubEnv('INLET_PUBLIC_URL', 'inlet.example.com:8080')
  await expect(listen('127.0.0.1', 0)).rejects.toThrow('INLET_PUBLIC_URL')
})

test('a path that cannot be decoded is a bad request, and such a query is not', async () => {
  expect((await fetch(`${server.url}/sources/%ff`)).status).toBe(400)
  expect((await fetch(`${server.url}/sources?q=100%`)).status).toBe(200)
})

test('a connection that brought a large body is not used again', async () => {
  const connectionAfter = async (length) => {
    const socket = connect(port, '127.0.0.1')
    socket.write(`POST / HTTP/1.1\r\nHost: localhost:${port}\r\nContent-Length: ${length}\r\n\r\n`)
    const [head] = await once(socket, 'data')
    socket.destroy()
    return /^connection: (.*)\r$/im.exec(head)[1]
  }
  expect([await connectionAfter(10), await connectionAfter(6_000_000)]).toEqual(['keep-alive', 'close'])
})
