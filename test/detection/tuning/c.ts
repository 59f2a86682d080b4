// Model-labelled shapes on which the detector's rules were tuned. None is a recording.
import { answer } from '../../api'
import { changed, created, cut, epoch, linkTo, millis, offsetOf, page, stamped, urlTo, usual } from '../simulate'

export default {
  Calendly: {
    call: { path: '/scheduled_events' },
    respond(request) {
      const part = cut(offsetOf(request.query.page_token), 20)
      const collection = part.map((n) => ({
        uri: `https://example.com/events/${n}`,
        name: 'Call',
        updated_at: changed(n),
      }))
      return {
        collection,
        pagination: {
          count: collection.length,
          next_page: part.more ? urlTo(request, { page_token: part.token }) : null,
          next_page_token: part.token ?? null,
        },
      }
    },
    records: '/collection',
    key: 'uri',
    field: '/updated_at',
  },
  Chargebee: {
    call: { path: '/api/v2/subscriptions' },
    respond({ query }) {
      const part = cut(query.offset ? JSON.parse(query.offset)[1] : 0, 10)
      const list = part.map((n) => ({
        subscription: { id: `s${n}`, updated_at: epoch(changed(n)) },
        customer: { id: `c${n % 30}` },
      }))
      return { list, next_offset: part.more ? `["1700000000000","${part.end}"]` : undefined }
    },
    records: '/list',
    key: 'subscription_id',
    field: '/subscription/updated_at',
  },
  CircleCI: {
    call: { path: '/api/v2/project/gh/a/b/pipeline' },
    respond({ query }) {
      const part = cut(offsetOf(query['page-token']), 20)
      return { next_page_token: part.token ?? null, items: part.map((n) => ({ ...stamped(n), errors: [], number: n })) }
    },
    records: '/items',
    ...usual,
  },
  CKAN: {
    call: { path: '/api/3/action/package_search', query: { rows: 10 } },
    respond({ query }) {
      const results = cut(query.start, 10).map((n) => ({
        id: `d${n}`,
        metadata_modified: changed(n).slice(0, -1),
        resources: [],
      }))
      return {
        help: 'https://example.com/help',
        success: true,
        result: { count: 47, facets: {}, results, sort: 'score desc' },
      }
    },
    records: '/result/results',
    key: 'id',
    field: '/metadata_modified',
  },
  ClickUp: {
    call: { path: '/api/v2/list/1/task' },
    respond({ query }) {
      const part = page(Number(query.page ?? 0) + 1, 20, {
        since: query.date_updated_gt && Number(query.date_updated_gt) + 1,
      })
      return { tasks: part.map((n) => ({ id: `t${n}`, date_updated: `${millis(n)}` })), last_page: !part.more }
    },
    records: '/tasks',
    key: 'id',
    field: '/date_updated',
    param: 'date_updated_gt',
  },
  Cloudflare: {
    call: { path: '/client/v4/zones' },
    respond({ query }) {
      const result = page(query.page, 20).map((n) => ({
        id: `z${n}`,
        name: `${n}.example.com`,
        created_on: created(n),
        modified_on: changed(n),
      }))
      return {
        result,
        result_info: {
          page: Number(query.page ?? 1),
          per_page: 20,
          total_pages: 3,
          count: result.length,
          total_count: 47,
        },
        success: true,
        errors: [],
        messages: [],
      }
    },
    records: '/result',
    key: 'id',
    field: '/modified_on',
  },
  CoinGecko: {
    call: { path: '/api/v3/coins/markets', query: { vs_currency: 'usd', per_page: 10 } },
    respond: ({ query }) =>
      page(query.page, 10).map((n) => ({ id: `coin-${n}`, symbol: `c${n}`, last_updated: changed(n) })),
    records: '/',
    key: 'id',
    field: '/last_updated',
  },
  Confluence: {
    call: { path: '/wiki/rest/api/content' },
    respond(request) {
      if (!request.path.startsWith('/wiki')) return answer(404, {})
      const part = cut(request.query.start, 25)
      const next = part.more ? linkTo(request, { start: part.end }).slice(5) : undefined
      return {
        results: part.map((n) => ({ id: `${n}` })),
        start: part.start,
        limit: 25,
        _links: { base: `http://${request.headers.host}/wiki`, next },
      }
    },
    records: '/results',
    key: 'id',
  },
  Contentful: {
    call: { path: '/spaces/s1/entries', query: { limit: 10 } },
    respond({ query }) {
      const part = cut(query.skip, 10, { since: query['sys.updatedAt[gte]'] })
      const items = part.map((n) => ({
        sys: { id: `e${n}`, createdAt: created(n), updatedAt: changed(n) },
        fields: { title: 'Hello' },
      }))
      return {
        sys: { type: 'Array' },
        total: part.total,
        skip: part.start,
        limit: 10,
        items,
        includes: { Asset: [{ sys: { id: 'a1' } }, { sys: { id: 'a2' } }] },
      }
    },
    records: '/items',
    key: 'sys_id',
    field: '/sys/updatedAt',
    param: 'sys.updatedAt[gte]',
  },
}
