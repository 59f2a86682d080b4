// Model-labelled shapes that were written after the detector's rules. Do not tune the rules on them.
import { answer } from '../../api'
import { changed, created, cut, millis, numberOf, offsetOf, page, stamped, tokenOf, urlTo, usual } from '../simulate'

export default {
  Auth0: {
    call: { path: '/api/v2/users', query: { per_page: 10, include_totals: true } },
    respond({ query: { page: number = 0, per_page, include_totals, ...others } }) {
      if (Object.keys(others).length > 0) return answer(400, { error: 'Bad Request' })
      const part = page(Number(number) + 1, 10)
      return {
        start: part.start,
        limit: 10,
        length: 10,
        total: 47,
        users: part.map((n) => ({ user_id: `auth0|${n}`, updated_at: changed(n) })),
      }
    },
    records: '/users',
    key: 'user_id',
    field: '/updated_at',
  },
  'Azure DevOps': {
    call: { path: '/org/_apis/projects', query: { 'api-version': '7.1' } },
    respond({ query }) {
      const part = cut(offsetOf(query.continuationToken), 20)
      const value = part.map((n) => ({ id: `p${n}`, lastUpdateTime: changed(n) }))
      return answer(200, { count: value.length, value }, part.more ? { 'x-ms-continuationtoken': part.token } : {})
    },
    records: '/value',
    key: 'id',
    field: '/lastUpdateTime',
  },
  BigCommerce: {
    call: { path: '/stores/s1/v3/catalog/products' },
    respond({ query }) {
      const number = numberOf(query)
      const part = page(number, 20, { since: query['date_modified:min'] })
      const pagination = {
        total: part.total,
        count: 20,
        per_page: 20,
        current_page: number,
        total_pages: part.pages,
        links: { next: part.more ? `?page=${number + 1}&limit=20` : undefined },
      }
      return { data: part.map((n) => ({ id: n, sku: `S${n}`, date_modified: changed(n) })), meta: { pagination } }
    },
    records: '/data',
    key: 'id',
    field: '/date_modified',
    param: 'date_modified:min',
  },
  Bitbucket: {
    call: { path: '/2.0/repositories/team' },
    respond(request) {
      const part = page(request.query.page, 10)
      const next = part.more ? urlTo(request, { page: numberOf(request.query) + 1 }) : undefined
      return {
        pagelen: 10,
        size: 47,
        page: numberOf(request.query),
        next,
        values: part.map((n) => ({ uuid: `{${n}}`, slug: `r${n}`, updated_on: changed(n) })),
      }
    },
    records: '/values',
    key: 'uuid',
    field: '/updated_on',
  },
  Box: {
    call: { path: '/2.0/folders/0/items', query: { usemarker: true, limit: 10 } },
    respond({ query }) {
      const part = cut(offsetOf(query.marker), 10)
      return {
        entries: part.map((n) => ({ type: 'file', id: `${n}`, etag: '0' })),
        limit: 10,
        next_marker: part.token,
        order: [{ by: 'type', direction: 'ASC' }],
      }
    },
    records: '/entries',
    key: 'id',
  },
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
  CoinGecko: {
    call: { path: '/api/v3/coins/markets', query: { vs_currency: 'usd', per_page: 10 } },
    respond: ({ query }) =>
      page(query.page, 10).map((n) => ({ id: `coin-${n}`, symbol: `c${n}`, last_updated: changed(n) })),
    records: '/',
    key: 'id',
    field: '/last_updated',
  },
  Datadog: {
    call: { path: '/api/v2/logs/events/search', json: { filter: { query: '*' }, page: { limit: 10 } } },
    respond({ json }) {
      if (typeof json.page !== 'object') return answer(400, { errors: ['invalid'] })
      const part = cut(offsetOf(json.page.cursor), 10)
      return {
        data: part.map((n) => ({ id: `l${n}`, attributes: { timestamp: created(n) } })),
        meta: { page: part.more ? { after: part.token } : undefined },
      }
    },
    records: '/data',
    key: 'id',
  },
  DigitalOcean: {
    call: { path: '/v2/droplets' },
    respond(request) {
      const part = page(request.query.page, 20)
      const pages = part.more
        ? { next: urlTo(request, { page: numberOf(request.query) + 1 }), last: urlTo(request, { page: 3 }) }
        : {}
      return { droplets: part.map((n) => ({ id: n, created_at: created(n) })), links: { pages }, meta: { total: 47 } }
    },
    records: '/droplets',
    key: 'id',
  },
  Dropbox: {
    call: { path: '/2/files/list_folder', json: { path: '' } },
    respond({ path, json }) {
      if (json.cursor && !path.endsWith('/continue')) return answer(400, { error_summary: 'unknown field' })
      const part = cut(offsetOf(json.cursor), 20)
      return {
        entries: part.map((n) => ({ id: `id:${n}`, client_modified: created(n), server_modified: changed(n) })),
        cursor: tokenOf(part.end),
        has_more: part.more,
      }
    },
    records: '/entries',
    key: 'id',
    field: '/server_modified',
  },
}
