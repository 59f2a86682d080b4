import { expect, onTestFinished, test, vi } from 'vitest'
import { answer, serve } from '../../../test/api'
import { load } from '../../../test/load'

const redirecting = (status, headers) => serve(({ number }) => (number === 1 ? answer(status, '', headers()) : []))

// The examples of RFC 3986, section 5.4, less their fragments and other hosts.
const EXAMPLES = `g /b/c/g | ./g /b/c/g | g/ /b/c/g/ | /g /g | ?y /b/c/d;p?y | g?y /b/c/g?y | #s /b/c/d;p?q | g#s /b/c/g
  | g?y#s /b/c/g?y | ;x /b/c/;x | g;x?y#s /b/c/g;x?y | . /b/c/ | .. /b/ | ../g /b/g | ../.. / | ../../g /g
  | ../../../../g /g | /./g /g | /../g /g | g. /b/c/g. | ..g /b/c/..g | ./../g /b/g | ./g/. /b/c/g/ | g/../h /b/c/h
  | g;x=1/../y /b/c/y | g?y/../x /b/c/g?y/../x | g#s/../x /b/c/g | http:g /b/c/g`

test.each(EXAMPLES.split('|').map((pair) => pair.trim().split(' ')))('%s leads to %s', async (location, sent) => {
  const api = await redirecting(302, () => ({ location }))
  await load(api.url, {}, { path: '/b/c/d;p?q' })
  expect(api.requests[1].url).toBe(sent)
})

test.each([
  ['UTF-8', Buffer.from('/é?q=é').toString('latin1'), '/%C3%A9?q=%C3%A9'],
  ['Latin-1', '/é?q=é', '/%E9?q=%E9'],
  ['two headers', ['/a', '/a'], '/a'],
])('a Location in %s keeps its bytes', async (_, location, sent) => {
  const api = await redirecting(302, () => ({ location }))
  await load(api.url)
  expect(api.requests[1].url).toBe(sent)
})

test('a POST that becomes a GET loses the headers of its body', async () => {
  const api = await redirecting(303, () => ({ location: '/result' }))
  const headers = { 'Content-Language': 'en', 'Content-Encoding': 'identity', Digest: 'sha-256=x', 'X-Kept': '1' }
  await load(api.url, {}, { json: {}, headers })
  expect(Object.keys(api.requests[1].headers).filter((name) => /^(content|digest|x-)/.test(name))).toEqual(['x-kept'])
})

const inTwoSeconds = (spell) => () => spell(...new Date(Date.now() + 2000).toUTCString().split(/,? /))

test.each([
  ['seconds', () => '1'],
  ['a date', inTwoSeconds((name, day, month, year, time) => `${name}, ${day} ${month} ${year} ${time} GMT`)],
  [
    'an RFC 850 date',
    inTwoSeconds((_, day, month, year, time) => `Sunday, ${day}-${month}-${year.slice(2)} ${time} GMT`),
  ],
  [
    'an asctime date',
    inTwoSeconds((name, day, month, year, time) => `${name} ${month} ${day.replace(/^0/, ' ')} ${time} ${year}`),
  ],
])('a redirect waits for its Retry-After in %s', async (_, value) => {
  vi.stubEnv('TZ', 'Asia/Tokyo')
  onTestFinished(() => vi.unstubAllEnvs())
  const api = await redirecting(303, () => ({ location: '/result', 'retry-after': value() }))
  await load(api.url)
  expect(api.requests[1].time - api.requests[0].time).toBeGreaterThan(900)
})
