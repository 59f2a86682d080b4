import { expect, test } from 'vitest'
import { call, column, convert, load, script, set } from '../../../test/rsd'

const one = () => [{ id: 1 }]
const withInputs = (inputs) => column('id') + inputs

test('headers and parameters are paired by their index, in any letter case', async () => {
  const top = set({
    uri: 'API/items?q=a%20b+c&amp;tag=1&tag=2&pretty&copy=1',
    'header:name': 'Accept',
    'HEADER:VALUE#1': ' text/json ',
    'Header:Value#3': '[_connection.Tenant | toupper]',
    'Header:Name#3': 'X-Tenant',
    'ParamName#': 'fields\\[a\\]',
    'ParamValue#': '[_Connection.TENANT]',
  })
  const { requests } = await load(one, script(top), { secrets: { tenant: 'east&west' } })
  const sent = [...new URL(requests[0].url, 'http://a').searchParams].map((pair) => pair.join('='))
  expect(sent.sort()).toEqual(['copy=1', 'fields[a]=east&west', 'pretty=', 'q=a b c', 'tag=1', 'tag=2'])
  expect(requests[0].headers).toMatchObject({ accept: 'text/json', 'x-tenant': 'EAST&WEST' })
})

test('inputs are parameters: required, with a default, or optional', async () => {
  const inputs =
    '<input name="Repo" required="TRUE"/><input name="state" default="open"/><input name="label" other:filter="labels"/>'
  const top = `${set({ URI: 'API/repos/{repo}/issues?state=[_input.State]' })}
    <api:check attr="_input.since">${set({ URI: '[URI]&since=[_input.since]' })}</api:check>
    <api:exists attr="_input.user">${set({ URI: '[URI]&user=[_input.user | urlencode]&mine=true' })}</api:exists>`
  const text = script(top, call(), withInputs(inputs))
  await expect(load(one, text)).rejects.toThrow('The parameter "Repo" has no value')
  expect((await load(one, text, { params: { Repo: 'a/b' } })).urls).toEqual(['/repos/a/b/issues?state=open'])
  const { requests } = await load(one, text, { params: { Repo: 'a', user: 'x y', label: 'bug' } })
  expect(requests[0].query).toEqual({ state: 'open', user: 'x y', mine: 'true', labels: 'bug' })
})

test('an input may choose the path', async () => {
  const top = `<api:null attr="_input.id">${set({ URI: 'API/items' })}<api:else>${set({ URI: 'API/items/[_input.id]' })}</api:else></api:null>`
  expect((await load(one, script(top))).urls).toEqual(['/items'])
  expect((await load(one, script(top), { params: { id: 7 } })).urls).toEqual(['/items/7'])
})

test('api:select, and api:throw for a missing input', async () => {
  const top = `<api:null attr="_input.zone"><api:throw code="500" desc="Say which zone."/></api:null>
    <api:select value="[_input.zone]"><api:case value="eu">${set({ n: '1' })}</api:case><api:default>${set({ n: '2' })}</api:default></api:select>
    ${set({ URI: 'API/items?n=[n]' })}`
  await expect(load(one, script(top))).rejects.toThrow('The parameter "zone" has no value')
  expect((await load(one, script(top), { params: { zone: 'eu' } })).urls).toEqual(['/items?n=1'])
  expect((await load(one, script(top), { params: { zone: 'us' } })).urls).toEqual(['/items?n=2'])
})

test.each([
  ["[_input.x | replace('-', '/') | toupper]", 'A/B'],
  ["[_input.x | substring(1, 2) | concat('!')]", '-b!'],
  ["[_input.x | contains('-', 'yes', 'no')]", 'yes'],
  ['[_input.x | getlength | multiply(2) | subtract]', '5'],
  ['[_input.x | base64encode]', 'YS1i'],
  ["[_input.none | def('[_input.x]|]')]", 'a-b|]'],
  ["[_connection.range | def('5d')]", '5d'],
  ["[null | now() | dateadd('day', -1) | todate('yyyy-MM-ddTHH:mm:ssZ')]", '2024-02-29T03:00:00Z'],
  ["[_ | date('dd/MM/yyyy')]", '01/03/2024'],
  ['{{ secrets.x }} [1] \\[x\\]', '{{ secrets.x }} [1] [x]'],
])('the value %s is %s', async (value, sent) => {
  const text = script(set({ URI: 'API/items', paramname: 'v', paramvalue: value }))
  const { requests } = await load(one, text, { params: { x: 'a-b' }, time: new Date('2024-03-01T03:00:00Z') })
  expect(requests[0].query.v).toBe(sent)
})

test('the address may be a connection option, and so may the sign-in', async () => {
  const { printed } = await convert(script(set({ URI: '[_connection.URL]/items' })))
  expect(printed).toMatch(/url: "\{\{ secrets.url \}\}".*path: \/items/s)
  const { requests } = await load(one, script(set({ URI: 'API', AuthScheme: 'BASIC' })), {
    secrets: { user: 'ann', password: 'p:w' },
  })
  expect(requests[0].headers.authorization).toBe(`Basic ${btoa('ann:p:w')}`)
})

test('a SOAP body is sent as written, with its values escaped', async () => {
  const top = `${set({ URI: 'API/soap', Method: 'POST', ContentType: 'text/xml' })}
    <api:set attr="data"><s:Envelope><Find Kind="a">[_input.q]</Find><All/></s:Envelope></api:set>`
  const { requests } = await load(one, script(top), { params: { q: 'a<b' } })
  expect(requests[0].body).toBe('<s:Envelope><Find Kind="a">a&lt;b</Find><All/></s:Envelope>')
})

test('credentials that are written out are sent, and not printed', async () => {
  const top = `${set({
    apikey: 'zz1zz',
    URI: 'API/[apikey]/items?access_token=zz2%2Bzz',
    method: 'POST',
    'Header:Name': 'Authorization',
    'Header:Value': 'Bearer zz3zz',
    paramname: 'client_secret',
    paramvalue: "[_connection.Secret | def('zz4zz')]",
  })}<api:set attr="data">{"password": "zz5zz", "key": "colour"}</api:set>`
  const { requests, printed } = await load(one, script(top), { secrets: { secret: '' } })
  expect(printed).not.toMatch(/zz\d/)
  expect(requests[0]).toMatchObject({
    path: '/zz1zz/items',
    query: { access_token: 'zz2+zz', client_secret: 'zz4zz' },
    headers: { authorization: 'Bearer zz3zz' },
    body: '{"password": "zz5zz", "key": "colour"}',
  })
  const inUrl = await convert(script(set({ URI: 'https://ann:zz6zz@a.example/items' })))
  expect([inUrl.printed.includes('zz6'), inUrl.file.secrets]).toEqual([false, { password: 'zz6zz' }])
})

test('a base URL takes the place of the origin, or of a sample file', async () => {
  const local = script(set({ URI: '/usr/share/profiles/finance.json' }))
  expect((await convert(local)).problems).toMatch(/^shop.rsd:5: The URI is not a web address/)
  expect((await convert(local, { url: 'https://b.example/chart' })).value.url).toBe('https://b.example/chart')
  const { value } = await convert(script(set({ URI: 'https://a.example/v1/items' })), { url: 'https://b.example/v1' })
  expect([value.url, value.syncs.main.calls[0].path]).toEqual(['https://b.example/v1', '/items'])
})

test.each([
  [set({ URI: 'https://a.example/[nowhere]' }), 'Nothing sets [nowhere]'],
  [set({ AuthScheme: 'OAuth' }), 'This way of signing in'],
  [set({ SSLClientCert: 'a.pfx' }), 'The setting sslclientcert'],
  ['<api:call op="fileRead"/>', 'The operation "fileRead"'],
  ['<api:include file="../shared.rsb"/>', 'The included file ../shared.rsb'],
  ['<api:map from="a" to="b"/>', 'api:map has no counterpart'],
])('%s is named with its line', async (line, message) => {
  const { omitted } = await convert(script(`${set({ URI: 'https://a.example' })}\n${line}`))
  expect(omitted).toContain(`shop.rsd:6: ${message}`)
})
