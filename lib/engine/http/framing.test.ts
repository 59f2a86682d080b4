// Where a response begins and ends, by RFC 9110 and RFC 9112.
import { setTimeout as sleep } from 'node:timers/promises'
import { expect, test } from 'vitest'
import { Answer, answer, serve } from '../../../test/api'
import { failureOf, load } from '../../../test/load'

/** Writes these pieces to the socket as they are, a moment apart. */
const raw = (...pieces) =>
  new Answer(async ({ socket }) => {
    for (const piece of pieces) await sleep(30, typeof piece === 'string' ? socket.write(piece) : piece(socket))
  })
const whole = (body) =>
  `HTTP/1.1 200 OK\r\nContent-Type: application/json\r\nContent-Length: ${body.length}\r\n\r\n${body}`
const ONE = whole('[{"id":1}]')
const CONTINUE = 'HTTP/1.1 100 Continue\r\n\r\n'
const HINTS = 'HTTP/1.1 103 Early Hints\r\nLink: </more>; rel=next\r\n\r\n'

test.each([
  ['103', [HINTS, ONE]],
  ['100', [CONTINUE, ONE]],
  ['100 in one packet with the answer', [CONTINUE + ONE]],
  ['100, 103 and 100', [CONTINUE + HINTS + CONTINUE, ONE]],
  ['100 in pieces', ['HTTP/1.1 10', '0 Continue\r\n\r', `\n${CONTINUE}HTT`, ONE.slice(3)]],
])('an interim response is passed over: %s', async (_, pieces) => {
  const api = await serve(() => raw(...pieces))
  expect(await load(api.url, { retries: 0 }, { json: {} })).toMatchObject({ ids: [1], requests: 1 })
})

test('an interim response is passed over each time on one socket, and a body that looks like one is kept', async () => {
  const sockets = new Set()
  const api = await serve(
    ({ number }) =>
      new Answer(async (response) => {
        sockets.add(response.socket)
        response.writeContinue()
        const body = `HTTP/1.1 100 Continue ${number}`
        response.writeHead(200, {
          'content-length': body.length,
          ...(number < 4 && { link: `<?p=${number}>; rel=next` }),
        })
        await sleep(20, response.flushHeaders())
        response.end(body)
      }),
  )
  const table = { name: 'items', add: { id: { value: '{{ $substring(record.line, 9, 3) }}' } } }
  expect((await load(api.url, { retries: 0 }, { format: 'text', table })).ids).toEqual([100, 100, 100, 100])
  expect(sockets.size).toBeLessThan(4)
})

test.each([204, 304])('a %i has no body, whatever its Content-Length', async (status) => {
  const api = await serve(() => raw(`HTTP/1.1 ${status} None\r\nContent-Length: 1200\r\n\r\n`))
  expect(await load(api.url, { retries: 0 }, { ignore: [304] })).toMatchObject({ ids: [], requests: 1 })
})

test('a body with no length is whole if its connection closes, and not if that is reset', async () => {
  const start = 'HTTP/1.1 200 OK\r\nContent-Type: text/csv\r\nConnection: close\r\n\r\nid\n1\n2'
  const api = await serve(({ number }) =>
    number === 1
      ? raw(
          start,
          () => {},
          (socket) => socket.resetAndDestroy(),
        )
      : raw(start, (socket) => socket.end('0\n30\n')),
  )
  expect(await load(api.url)).toMatchObject({ ids: [1, 20, 30], retries: 1 })
})

test('a content coding that cannot be undone is refused by name', async () => {
  const api = await serve(() =>
    answer(200, Buffer.from('28b52ffd2002110000' + '5b5d', 'hex'), { 'content-encoding': 'zstd' }),
  )
  expect(await failureOf(load(api.url, { retries: 1 }))).toMatch(/encoded as zstd.*Accept-Encoding/s)
  expect(api.requests).toHaveLength(1)
})

test.each(['identity', 'UTF-8'])('the content coding %s changes nothing', async (name) => {
  const api = await serve(() => answer(200, [{ id: 1 }], { 'content-encoding': name }))
  expect((await load(api.url)).ids).toEqual([1])
})

test('headers past the limit are refused by name, and not asked for again', async () => {
  const api = await serve(() => answer(200, [], { padding: 'a'.repeat(300_000) }))
  await expect(load(api.url, {}, {})).rejects.toThrow(/headers .* are larger than 256 kB/)
  expect(api.requests).toHaveLength(1)
})
