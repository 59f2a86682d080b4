// Requests are written out as each tool's "Copy as cURL" writes them, and a server must get them back.
import { describe, expect, test } from 'vitest'
import { serve } from '../../../test/api'
import { memoryCommons } from '../../../test/commons'
import { readPasted } from '../../builder/from-url'
import { sampleCall } from '../../engine/sample'
import { parseSource } from '../../model/parse'

const each = (text, table) =>
  text
    .split('')
    .map((char) => table(char) ?? char)
    .join('')
const hex = (char, digits) => char.charCodeAt(0).toString(16).padStart(digits, '0')
const slashed = (text) => text.replace(/["\\]/g, '\\$&')
const carets = (text, safe) =>
  each(text, (char) => (char === '\n' ? '^\n\n' : safe.test(char) ? char : `^${char}`)).replace(/%(?=\w)/g, '%^')
const ansi = (text, other) =>
  `$'${each(text, (char) => ({ "'": "\\'", '\\': '\\\\', '\n': '\\n' })[char] ?? other(char))}'`
const unglobbed = (quoted) => quoted.replace(/[[\]{}]/g, '\\$&')

const chromeBash = (text) =>
  /['!\n]/.test(text) ? ansi(text, (char) => (char === '!' ? '\\u0021' : char)) : `'${text}'`
const chromeCmd = (text) => `^"${carets(slashed(text), /[\w\s:=+~'/.,?;*-]|[^ -~]/)}^"`
const oldChromeCmd = (text) => {
  const mark = text.includes('\n') ? '^"' : '"'
  return mark + carets(slashed(text), /[\w\s:=+~'/.,?;*()`&-]/) + mark
}
const firefoxByte = (char) =>
  char === '!' ? '\\041' : char > '\xff' ? `\\u${hex(char, 4)}` : char > '~' ? `\\x${hex(char, 2)}` : char
const firefox = (text) => (/[^ -~]|'/.test(text) ? ansi(text, firefoxByte) : `'${text}'`)
const firefoxCarets = (text) => `^"${carets(text.replace(/["\\`$]/g, '\\$&'), /[\w\s:=+~'/.,?;()*$&\\{}"`-]/)}^"`
const firefoxDoubled = (text) =>
  `"${each(text, (char) => ({ '"': '""', '%': '"%"', '\\': '\\\\', '\n': '"^\n\n"' })[char])}"`
const postman = (text) => `'${text.replaceAll("'", "'\\''")}'`

const TOOLS = {
  'Chrome, bash': { quote: chromeBash, url: (url) => `--url ${unglobbed(chromeBash(url))}`, gap: ' \\\n  ' },
  'Chrome, cmd': { quote: chromeCmd, url: (url) => `--url ${unglobbed(chromeCmd(url))}`, gap: ' ^\r\n  ' },
  'an older Chrome, cmd': { quote: oldChromeCmd, url: (url) => unglobbed(oldChromeCmd(url)), gap: ' ^\r\n  ' },
  'Firefox, POSIX': { quote: firefox, url: (url) => `${firefox(url)} --globoff --compressed`, gap: ' \\\n  ' },
  'Firefox, Windows': { quote: firefoxCarets, url: (url) => `${firefoxCarets(url)} --globoff`, gap: ' ^\n  ' },
  'an older Firefox, Windows': { quote: firefoxDoubled, url: (url) => `${firefoxDoubled(url)} --globoff`, gap: ' ' },
  Postman: { quote: postman, url: (url) => `--location --globoff ${postman(url)}`, gap: ' \\\n' },
}

const HARD = { note: 'it\'s "100%" & $HOME `x` ^ | é ☃ 😀!', path: 'C:\\temp\\', lines: 'a\nb' }
const REQUESTS = {
  'a query with escapes and brackets': {
    url: '/a?q=caf%C3%A9%20%26&page[size]=5&$top=2',
    query: { q: 'café &', 'page[size]': '5', $top: '2' },
  },
  'a header with quotes': { header: 'v="1", w="$two"' },
  'plain JSON': { body: '{"a":[1,""],"b":"c"}' },
  'JSON with hard characters': { body: JSON.stringify(HARD) },
  'JSON on several lines': { body: JSON.stringify({ a: 'b c', d: [1] }, null, 2) },
  'a form': { body: 'q=a%20b&r=50%25', type: 'application/x-www-form-urlencoded' },
}

async function send(commandFor) {
  const api = await serve(() => [])
  const { text, sync, secrets, findings } = readPasted(commandFor(api.url))
  await sampleCall(parseSource(text, 'pasted.yaml'), sync, {
    secrets,
    params: { base_url: api.url },
    commons: memoryCommons(),
  })
  return { ...api.requests[0], findings }
}

describe.each(Object.entries(TOOLS))('%s', (_, { quote, url: writeUrl, gap }) => {
  test.each(Object.entries(REQUESTS))(
    '%s',
    async (_, { url = '/a', query = {}, header = 'x', body, type = 'application/json' }) => {
      const data = body ? ['-H', quote(`Content-Type: ${type}`), '--data-raw', quote(body)].join(' ') : []
      const sent = await send(
        (origin) =>
          `curl ${[writeUrl(origin + url), `-H ${quote('User-Agent: Mozilla/5.0 Firefox/130.0')}`, `-H ${quote(`X-Note: ${header}`)}`, data].flat().join(gap)}`,
      )
      const read = type.endsWith('json') ? JSON.parse : (text) => [...new URLSearchParams(text)]
      expect([sent.path, sent.query, sent.headers['x-note'], sent.findings]).toEqual(['/a', query, header, []])
      expect(sent.body && read(sent.body)).toEqual(body ? read(body) : '')
    },
  )
})

test("Postman's empty body leaves a GET a GET, and its form fields are encoded", async () => {
  const empty = await send((url) => `curl --location --request GET '${url}/a' \\\n--data ''`)
  const form = await send(
    (url) => `curl --location '${url}/a' \\\n--data-urlencode 'q=a&b' \\\n--data-urlencode 'to=x@y.test'`,
  )
  expect([empty.method, empty.body, form.method, form.body]).toEqual(['GET', '', 'POST', 'q=a%26b&to=x%40y.test'])
})

test("a variable that Postman left unresolved in the URL's start becomes a parameter", async () => {
  const { path, findings } = await send(() => "curl --location -g '{{base_url}}/orders'")
  expect([path, findings.length]).toEqual(['/orders', 1])
})
