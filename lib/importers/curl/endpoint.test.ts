import fc from 'fast-check'
import { expect, test } from 'vitest'
import { parse } from 'yaml'
import { serve } from '../../../test/api'
import { memoryCommons } from '../../../test/commons'
import { readPasted } from '../../builder/from-url'
import { sampleCall } from '../../engine/sample'
import { parseSource } from '../../model/parse'
import { splitWords } from './shell'

function read(command) {
  const { text, sync, secrets, findings } = readPasted(command)
  parseSource(text, 'pasted.yaml')
  const { syncs, ...source } = parse(text)
  return { text, source, call: syncs[sync].calls[0], secrets, findings }
}

/** What a server gets from the source that a command becomes. `HOST` stands for the server. */
async function send(command, params = {}) {
  const api = await serve(() => [])
  const { text, sync, secrets } = readPasted(command.replace('HOST', api.url))
  await sampleCall(parseSource(text, 'pasted.yaml'), sync, { secrets, params, commons: memoryCommons() })
  return { ...api.requests[0], text }
}

const URL = 'https://api.shop.test/v1/orders?q=a%20b&limit=5'
const BODY = `{"note":"it's 100% é"}`

test.each([
  [
    'Chrome, bash',
    `curl '${URL}' \\\n  -H 'accept: */*' \\\n  -H 'authorization: Bearer t0k' \\\n  -H 'content-type: application/json' \\\n  -H 'origin: https://shop.test' \\\n  -H 'sec-ch-ua: "Chromium";v="130"' \\\n  --data-raw $'{"note":"it\\'s 100% \\u00e9"}'`,
  ],
  [
    'Chrome, cmd',
    `curl ^"https://api.shop.test/v1/orders?q=a^%^20b^&limit=5^" ^\r\n  -H ^"authorization: Bearer t0k^" ^\r\n  -H ^"sec-ch-ua: ^\\^"Chromium^\\^";v=^\\^"130^\\^"^" ^\r\n  --data-raw ^"^{^\\^"note^\\^":^\\^"it's 100^% é^\\^"^}^"`,
  ],
  [
    'Firefox',
    `curl '${URL}' --compressed -X POST -H 'User-Agent: Mozilla/5.0' -H 'Accept-Language: en' -H 'Authorization: Bearer t0k' -H 'TE: trailers' --data-raw $'{"note":"it\\'s 100% \\xe9"}'`,
  ],
  [
    'Firefox, Windows',
    `curl.exe "${URL}" -X POST -H "Authorization: Bearer t0k" --data-raw "{""note"":""it's 100% é""}"`,
  ],
  [
    'Safari',
    `curl '${URL}' \\\n-X 'POST' \\\n-H 'Host: api.shop.test' \\\n-H 'Sec-Fetch-Mode: cors' \\\n-H 'Authorization: Bearer t0k' \\\n-H 'Content-Length: 9' \\\n--data-binary $'{"note":"it\\'s 100% \\xc3\\xa9"}'`,
  ],
  [
    'Postman',
    `curl --location --request POST '${URL}' \\\n--header 'Authorization: Bearer t0k' \\\n--data '{\n  "note": "it'\\''s 100% é"\n}'`,
  ],
  ['PowerShell', `PS C:\\> curl.exe '${URL}' \`\n  -H "Authorization: Bearer t0k" \`\n  -d '{"note":"it''s 100% é"}'`],
  [
    'documentation',
    `\`\`\`sh\n# Search\n$ curl -sSLXPOST ${URL} \\  \n  --oauth2-bearer t0k -d "{\\"note\\":\\"it's 100% é\\"}" | jq '.[0]'\n\`\`\``,
  ],
  [
    'a word processor',
    `\ufeffcurl –X POST “${URL}”\n\u00a0 -H ‘Authorization: Bearer t0k’ —data "{\\"note\\":\\"it's 100% é\\"}"`,
  ],
  [
    'one line',
    `curl --url '${URL}' \\ -H 'Authorization: Bearer t0k' \\ -d "{\\"note\\":\\"it's 100% é\\"}" > out.json`,
  ],
])('reads a command as %s writes it', (_, command) => {
  const { source, call, secrets, findings } = read(command)
  expect(source).toEqual({
    name: 'shop',
    url: 'https://api.shop.test/v1',
    auth: { type: 'bearer', token: '{{ secrets.token }}' },
  })
  expect(call).toEqual({
    method: 'POST',
    path: '/orders',
    query: { q: 'a b', limit: '5' },
    json: JSON.parse(BODY),
    table: { name: 'orders' },
  })
  expect({ secrets, findings }).toEqual({ secrets: { token: 't0k' }, findings: [] })
})

test.each([
  ['-u ann:s3cret HOST', 'authorization', `Basic ${btoa('ann:s3cret')}`],
  [`-H 'Authorization: Basic ${btoa('ann:s3cret')}' HOST`, 'authorization', `Basic ${btoa('ann:s3cret')}`],
  ["-H 'Authorization: Token s3cret' HOST", 'authorization', 'Token s3cret'],
  ["-H 'Authorization: Bearer a' -H 'DD-APPLICATION-KEY: s3cret' HOST", 'dd-application-key', 's3cret'],
  ["-b 'sid=s3cret' -H 'Cookie: a=1' HOST", 'cookie', 'sid=s3cret; a=1'],
  ["-G -d api_key=s3cret --data-urlencode 'q=a&b' HOST/a", 'url', '/a?q=a%26b&api_key=s3cret'],
  ['-d user=ann -d password=s3cret HOST', 'body', 'user=ann&password=s3cret'],
  [`--json '{"auth":{"clientSecret":"s3cret"}}' HOST`, 'body', '{"auth":{"clientSecret":"s3cret"}}'],
  [
    "-H 'Content-Type: text/xml' -d '<a><Password>s3cret</Password></a>' HOST",
    'body',
    '<a><Password>s3cret</Password></a>',
  ],
])('sends the credential of %s, and keeps it out of the file', async (options, where, value) => {
  const request = await send(`curl ${options}`)
  expect(request[where] ?? request.headers[where]).toBe(value)
  expect(request.text).not.toMatch(/s3cret|YW5u/)
})

test('keeps braces as text, and every digit of a number', async () => {
  const body = '{"id":12345678901234567890,"price":1.10,"big":1e400,"text":"{{ secrets.x }}","more":"{{{"}'
  const request = await send(`curl 'HOST/a?q={{1+1}}&pageToken=abc' -H 'X-Note: {{ run }}' -A probe -d '${body}'`)
  expect(request).toMatchObject({
    body,
    query: { q: '{{1 1}}', pageToken: 'abc' },
    headers: { 'x-note': '{{ run }}', 'user-agent': 'probe' },
  })
})

test('turns variables into secrets and parameters, and says that they need values', () => {
  const { source, call, secrets, findings } = read(
    'curl "$BASE/users/$USER_ID/posts?$top=5&day=$(date +%F)" -H "Authorization: Bearer $TOKEN"',
  )
  expect(source).toMatchObject({ url: '{{ params.base }}', auth: { token: '{{ secrets.token }}' } })
  expect(call).toMatchObject({
    path: '/users/{{ params.user_id }}/posts',
    query: { $top: '5', day: '{{ params.command_3 }}' },
  })
  expect(secrets).toEqual({})
  expect(findings.map(({ incomplete }) => incomplete)).toEqual([false, false, false, false])
})

test('carries over how to connect', () => {
  const { source, secrets } = read("curl -k --ntlm -u 'CORP\\ann:pw1' -x bob:pw2@proxy.test:3128 https://shop.test/a")
  expect(source).toMatchObject({
    auth: { type: 'ntlm' },
    tls: { insecure: true },
    proxy: { url: 'http://proxy.test:3128', username: 'bob' },
  })
  expect(secrets).toEqual({ username: 'CORP\\ann', password: 'pw1', proxy_password: 'pw2' })
  expect(read('curl --digest -u ann https://shop.test/a').findings[0].message).toContain('"password" has no value')
})

test.each([
  ['-F a=@b.png', 'multipart'],
  ['-d @body.json', 'reads a file'],
  ['-b jar.txt', 'reads a file'],
  ['--cert me.pem', 'certificate'],
  ['--resolve a:443:b', '--resolve'],
  ['; curl https://shop.test/b', 'several commands'],
])('reports %s as not carried over', (options, message) => {
  expect(read(`curl https://shop.test/a ${options}`).findings).toEqual([
    { message: expect.stringContaining(message), fix: expect.any(String), incomplete: true },
  ])
})

test.each([
  ["curl https://shop.test \\\n -H 'A: b", 'quote on line 2'],
  ['curl -s', 'not an HTTP address'],
  [`curl ${'a'.repeat(1_000_000)}`, 'longer than 1 MB'],
])('refuses a broken command (%#)', (command, message) => {
  expect(() => readPasted(command)).toThrow(message)
})

const QUOTINGS = {
  single: (word) => `'${word.replaceAll("'", "'\\''")}'`,
  double: (word) => `"${word.replace(/["\\$`]/g, '\\$&')}"`,
  ansi: (word) => `$'${word.replace(/['\\]/g, '\\$&').replaceAll('\n', '\\n')}'`,
  chromeCmd: (word) =>
    `^"${word
      .replace(/["\\]/g, '\\$&')
      .replace(/[^\w\s]/g, '^$&')
      .replaceAll('\n', '^\n\n')}^"`,
  powerShell: (word) => `\`\n '${word.replaceAll("'", "''")}'`,
}

test.each(Object.keys(QUOTINGS))('any words come back from %s quoting', (name) => {
  const word = fc.string({ unit: fc.constantFrom(...'ab \n\'"\\$`^%&|;#{}é“-'), maxLength: 12 })
  fc.assert(
    fc.property(fc.array(word, { maxLength: 5 }), (words) => {
      // PowerShell's own habit of writing '{\"a\"}' for '{"a"}' is read as meant.
      fc.pre(name !== 'powerShell' || !words.some((each) => /^\{\s*\\"/.test(each)))
      const command = ['curl', ...words.map(QUOTINGS[name])].join(' ')
      expect(splitWords(command, () => 'variable')).toEqual({ words: ['curl', ...words], rest: '' })
    }),
    { seed: 5, numRuns: 1000 },
  )
})
