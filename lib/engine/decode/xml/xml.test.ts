import { expect, test } from 'vitest'
import { serve } from '../../../../test/api'
import { rowsFrom, rowsOf, typed } from '../../../../test/formats'

const read = (text: string, call?: object) => rowsOf('text/xml', text, { records: '/feed/order', ...call })
const orders = (...inner: string[]) => `<feed>${inner.map((each) => `<order>${each}</order>`).join('\n')}</feed>`
const columns = (columns: object, more?: object) => ({ table: { name: 'items', columns, ...more } })

test('attributes are columns beside their element, with or without content', async () => {
  const text = `<feed><order id="1"><id>a</id><by n="7"><name>Ann</name></by><price cur='€'>9.50</price></order>
    <order id="2"><by n="8"/><price xsi:nil="true"/></order></feed>`
  const [first, second] = await read(text)
  expect(first).toEqual({ id_2: '1', id: 'a', by_name: 'Ann', by_n: '7', price: '9.50', price_cur: '€' })
  expect(second).toEqual({ id: null, id_2: '2', by_name: null, by_n: '8', price: null, price_cur: null })
})

test('a child that repeats in any record is a list in all', async () => {
  expect(await read(orders('<line><n>1</n></line>', '<line><n>2</n></line><line k="x"/>'))).toEqual([
    { line: '[{"n":"1"}]' },
    { line: '[{"n":"2"},{"k":"x"}]' },
  ])
  expect(await read(orders('<tags><tag>a</tag></tags>'))).toEqual([{ tags_tag: '["a"]' }])
})

test('a child that first repeats on a later page must be named as a list', async () => {
  const pages = [orders('<tel>1</tel>'), orders('<tel>2</tel><tel>3</tel>'), '<feed/>']
  const handler = ({ query }) => typed('text/xml', pages[query.page - 1] ?? '<feed/>')
  const call = { records: '/feed/order', paginate: { type: 'page', param: 'page' } }
  await expect(rowsFrom(handler, call)).rejects.toMatchObject({ fix: expect.stringContaining('lists: [tel]') })
  expect(await rowsFrom(handler, { ...call, xml: { lists: ['tel'] } })).toEqual([
    { tel: '["1"]' },
    { tel: '["2","3"]' },
  ])
})

test('text keeps its entities, CDATA, spaces and mixed content, but not its layout', async () => {
  const texts = [
    'a &amp; &#x1F600;&#65;',
    '<![CDATA[<b>&amp;]]><!-- x -->!',
    ' a ',
    '\r\n  a\r\n',
    'x <b>y</b> z',
    '<b>y</b>',
  ]
  const rows = await read(orders(...texts.map((text) => `<p>${text}</p>`)))
  expect(rows.map(({ p }) => p)).toEqual(['a & 😀A', '<b>&amp;!', ' a ', 'a', 'x y z', 'y'])
})

test('namespaces need no set-up', async () => {
  const soap = (body: string) => `<s:Envelope xmlns:s="urn:s"><s:Body>${body}</s:Body></s:Envelope>`
  const text = soap('<r xmlns="urn:r"><n:row><a:link>x</a:link><link>y</link><n:id>1</n:id></n:row></r>')
  for (const records of ['/Envelope/Body/r/row', '/soap:Envelope/soap:Body/r/row', '//m:row[m:id=1]', 'Body/*/row'])
    expect(await read(text, { records })).toEqual([{ a_link: 'x', link: 'y', id: '1' }])
  await expect(read(soap('<s:Fault>no</s:Fault>'), { records: '//row' })).rejects.toThrow('reported an error')
})

test('columns are XPath from the record, and expressions see it as an object', async () => {
  const text = `<feed day="mon"><order id="1"><p c="EUR">5</p><t>a</t><t>b</t></order>
    <order id="2"><p c="USD">20</p><t>c</t></order><order id="3"><p>1</p></order></feed>`
  const paths = { id: '@id', p: 'p/text()', c: '/p_c', day: '../@day', t: 't', last: 't[last()]', n: 'count(t)' }
  const filter = "record.p > 2 and response.body.feed.day = 'mon'"
  expect(await read(text, { filter, ...columns({ ...paths, top: '/feed/@day' }, { drop: ['/t'] }) })).toEqual([
    { id: '1', p: '5', c: 'EUR', day: 'mon', t: '["a","b"]', last: 'b', n: '2', top: 'mon' },
    { id: '2', p: '20', c: 'USD', day: 'mon', t: '["c"]', last: 'c', n: '1', top: 'mon' },
  ])
})

test('pages follow an XPath, or a plain next link', async () => {
  const handler = ({ query }) =>
    typed(
      'text/xml',
      `<feed><order id="${query.after ?? 0}"/>${query.after ? '' : '<link rel="next" href="?after=1"/>'}</feed>`,
    )
  for (const paginate of [undefined, { type: 'next-url', from: "/feed/link[@rel='next']/@href" }])
    expect(await rowsFrom(handler, { records: '/feed/order', paginate })).toEqual([{ id: '0' }, { id: '1' }])
})

test('a parent with no such children is no records, but a missing parent fails', async () => {
  expect(await read('<feed/>')).toEqual([])
  expect(await read(orders('<a/>'), { records: "/feed/order[a='x/y']" })).toEqual([])
  await expect(read('<error/>')).rejects.toThrow('nothing at /feed/order')
  await expect(read(orders('', ''), { records: '/order' })).rejects.toMatchObject({
    fix: expect.stringContaining('/feed/order'),
  })
  await expect(read('<feed/>', { records: '/feed/order[' })).rejects.toThrow('does not work as XPath')
})

test.each([
  ['<feed><order>', 'ends inside <order>'],
  ['<feed>\n<order></feed>', 'does not close <order>, on line 2'],
  ['<feed/><feed/>', 'second root'],
  ['<feed/>x', 'text outside'],
  ['<feed>a & b</feed>', '&amp;'],
  ['<feed><order id=1/></feed>', 'malformed'],
  ['<!DOCTYPE feed [<!ENTITY a "aa"><!ENTITY b "&a;&a;">]><feed>&b;</feed>', 'entity &b;'],
  ['<a>'.repeat(600), 'nested more than 500'],
])('%.40s is refused', (text, message) => expect(read(text)).rejects.toThrow(message))

test('nothing that a DOCTYPE names is fetched', async () => {
  const other = await serve(() => 'secret')
  expect(await read(`<!DOCTYPE feed SYSTEM "${other.url}/dtd">${orders('<a>1</a>')}`)).toEqual([{ a: '1' }])
  await expect(read(`<!DOCTYPE feed [<!ENTITY x SYSTEM "${other.url}">]>${orders('&x;')}`)).rejects.toThrow(
    'entity &x;',
  )
  expect(other.requests).toEqual([])
})
