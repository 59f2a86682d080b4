// Model-labelled shapes, one for each rarer kind of list, key or time. The detector's rules were tuned on them.
import { changed, created, cut, offsetOf, page, stamped, usual } from '../simulate'

const listOf = (path, record, labels) => ({
  call: { path, query: { per_page: 20 } },
  respond: ({ query }) => ({ data: page(query.page, 20).map(record), total: 47 }),
  records: '/data',
  ...labels,
})
const day = (n) => created(n).slice(0, 10)
const changedAs = (spell) => listOf('/notes', (n) => ({ id: n, updated_at: spell(new Date(changed(n))) }), usual)

export default {
  'a symbol': listOf('/tickers', (n) => ({ symbol: `S${n}`, name: `Firm ${n}`, exchange: 'X', price: n }), {
    key: 'symbol',
  }),
  'a hash': listOf('/txlist', (n) => ({ blockNumber: `${n >> 1}`, hash: `0x${n}f`, value: n }), { key: 'hash' }),
  'an address': listOf(
    '/articles',
    (n) => ({ source: { id: null }, title: `T${n}`, url: `https://example.com/${n}a` }),
    { key: 'url' },
  ),
  'an id with a longer name': listOf('/orders', (n) => ({ BuyerId: `b${n}`, AmazonOrderId: `o${n}` }), {
    key: 'amazon_order_id',
  }),
  'an id deep in a section': listOf(
    '/studies',
    (n) => ({ protocol: { identification: { nctId: `N${n}`, title: 'T' }, status: { phase: 2 } }, hasResults: false }),
    { key: 'protocol_identification_nct_id' },
  ),
  'two ids': listOf('/levels', (n) => ({ item_id: n >> 1, location_id: n % 2, available: n }), {
    key: 'item_id,location_id',
  }),
  'a report': listOf(
    '/insights',
    (n) => ({ campaign_id: `c${n % 4}`, campaign_name: `C ${n % 4}`, date: day(1 + (n >> 2)), clicks: n }),
    { key: 'campaign_id,date' },
  ),
  'a series': listOf('/observations', (n) => ({ realtime_start: day(1), date: day(n), value: `${n}.5` }), {
    key: 'date',
  }),
  'events with no id': listOf('/events', (n) => ({ email: `${n}@example.com`, event: 'open', timestamp: created(n) }), {
    key: null,
  }),
  'people with no id': listOf('/people', (n) => ({ name: `Person ${n}`, age: n }), { key: null }),
  'a time with a prefix': listOf('/jobs', (n) => ({ id: n, wf_created: created(n), wf_updated: changed(n) }), {
    key: 'id',
    field: '/wf_updated',
  }),
  'a time in the site zone and in GMT': listOf(
    '/orders',
    (n) => ({ id: n, date_modified: changed(n).slice(0, -1), date_modified_gmt: changed(n).slice(0, -1) }),
    { key: 'id', field: '/date_modified_gmt' },
  ),
  'a later time that is no change': listOf(
    '/invoices',
    (n) => ({ id: n, created_at: created(n), paid_at: changed(n) }),
    { key: 'id' },
  ),
  'a time as in HTTP': changedAs((time) => time.toUTCString()),
  'a time with slashes': changedAs(
    (time) => `${time.toISOString().slice(0, 19).replace('T', ' ').replaceAll('-', '/')} +0000`,
  ),
  'a time in UTC': changedAs((time) => `${time.toISOString().slice(0, 19).replace('T', ' ')} UTC`),
  'a time with no separators': changedAs((time) => time.toISOString().replace(/[-:]|\.000/g, '')),
  'a time in microseconds': changedAs((time) => time.getTime() * 1000),
  'a .NET time with a filter': {
    call: { path: '/bills' },
    respond: ({ query }) =>
      cut(0, 47, { since: query.modifiedSince }).map((n) => ({ id: n, modified: `/Date(${Date.parse(changed(n))})/` })),
    records: '/',
    key: 'id',
    field: '/modified',
    param: 'modifiedSince',
  },
  'a record wrapped with its cursor': {
    call: { path: '/deployed' },
    respond: ({ query }) =>
      cut(offsetOf(query.cursor), 20).map((n) => ({ cursor: cut(0, n, { count: 99 }).token, service: stamped(n) })),
    records: '/',
    key: 'service_id',
    field: '/service/updated_at',
  },
  'a list beside the one that it refers to': {
    call: { path: '/latest.json' },
    respond: ({ query }) => ({
      users: cut(0, 25).map((n) => ({ id: n })),
      listing: { per_page: 20, topics: page(query.page, 20).map((n) => ({ id: n, user_id: n % 5 })) },
    }),
    records: '/listing/topics',
    key: 'id',
  },
  'a list in a list of one': {
    call: { path: '/batch' },
    respond: ({ query }) => ({ results: [{ statement: 0, hits: cut(query.offset, 10).map((n) => ({ id: n })) }] }),
    records: '/results/*/hits',
    key: 'id',
  },
}
