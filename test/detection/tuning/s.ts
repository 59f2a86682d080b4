// Model-labelled shapes on which the detector's rules were tuned. None is a recording.
import { answer } from '../../api'
import { changed, created, cut, epoch, numberOf, offsetOf, page, stamped, tokenOf, urlTo, usual } from '../simulate'

export default {
  Salesforce: {
    call: { path: '/services/data/v60.0/query', query: { q: 'select Id from Account' } },
    respond({ path }) {
      const part = cut(/-(\d+)$/.exec(path)?.[1], 20)
      const records = part.map((n) => ({
        attributes: { type: 'Account', url: `/a/${n}` },
        Id: `001${n}`,
        SystemModstamp: changed(n),
      }))
      return {
        totalSize: 47,
        done: !part.more,
        nextRecordsUrl: part.more ? `/services/data/v60.0/query/01g-${part.end}` : undefined,
        records,
      }
    },
    records: '/records',
    key: 'id',
    field: '/SystemModstamp',
  },
  SCIM: {
    call: { path: '/scim/v2/Users' },
    respond({ query }) {
      const part = cut((query.startIndex ?? 1) - 1, 10)
      return {
        schemas: ['urn:list'],
        totalResults: 47,
        startIndex: part.start + 1,
        itemsPerPage: 10,
        Resources: part.map((n) => ({ id: `u${n}`, meta: { lastModified: changed(n) } })),
      }
    },
    records: '/Resources',
    key: 'id',
    field: '/meta/lastModified',
  },
  Sentry: {
    call: { path: '/api/0/projects/a/b/events/' },
    respond(request) {
      const part = cut(request.query.cursor?.split(':')[1], 20)
      const link = `<${urlTo(request, { cursor: '0:0:1' })}>; rel="previous"; results="false", <${urlTo(request, { cursor: `0:${part.end}:0` })}>; rel="next"; results="${part.more}"`
      return answer(
        200,
        part.map((n) => ({ id: `e${n}`, eventID: `e${n}`, dateCreated: created(n) })),
        { link },
      )
    },
    records: '/',
    key: 'id',
  },
  ServiceNow: {
    call: { path: '/api/now/table/incident', query: { sysparm_limit: 10 } },
    respond({ query }) {
      const result = cut(query.sysparm_offset, 10).map((n) => ({
        sys_id: `s${n}`,
        number: `INC${n}`,
        sys_updated_on: changed(n).replace('T', ' ').slice(0, -1),
      }))
      return answer(200, { result }, { 'x-total-count': 47 })
    },
    records: '/result',
    key: 'sys_id',
    field: '/sys_updated_on',
  },
  'Shopify GraphQL': {
    call: {
      path: '/admin/api/graphql.json',
      json: { query: '{ orders(first: 10, query: "tag:(a)") { edges { node { id updatedAt } } } }' },
    },
    respond({ json: { query, variables } }) {
      const name = /^query\(\$(\w+): String\).*after: \$\1\b/.exec(query)?.[1]
      const part = cut(offsetOf(variables?.[name]), 10)
      const pageInfo = query.includes('pageInfo') ? { hasNextPage: part.more, endCursor: tokenOf(part.end) } : undefined
      return {
        data: { orders: { edges: part.map((n) => ({ node: { id: `gid://${n}`, updatedAt: changed(n) } })), pageInfo } },
      }
    },
    records: '/data/orders/edges/*/node',
    key: 'id',
    field: '/updatedAt',
  },
  Slack: {
    call: { path: '/api/users.list', query: { limit: 20 } },
    respond({ query }) {
      const part = cut(offsetOf(query.cursor), 20)
      return {
        ok: true,
        members: part.map((n) => ({ id: `U${n}`, updated: epoch(changed(n)) })),
        cache_ts: 1,
        response_metadata: { next_cursor: part.token ?? '' },
      }
    },
    records: '/members',
    key: 'id',
    field: '/updated',
  },
  Smartsheet: {
    call: { path: '/2.0/sheets' },
    respond({ query }) {
      const part = page(Math.min(numberOf(query), 3), 20, { since: query.modifiedSince })
      return {
        pageNumber: part.start / 20 + 1,
        pageSize: 20,
        totalPages: part.pages,
        totalCount: part.total,
        data: part.map((n) => ({ id: n, modifiedAt: changed(n) })),
      }
    },
    records: '/data',
    key: 'id',
    field: '/modifiedAt',
    param: 'modifiedSince',
  },
  Socrata: {
    call: { path: '/resource/abcd-1234.json', query: { $limit: 10 } },
    respond: ({ query }) => cut(query.$offset, 10).map((n) => ({ borough: 'Queens', amount: `${n}` })),
    records: '/',
    key: null,
  },
  Solr: {
    call: { path: '/solr/books/select', query: { q: '*:*' } },
    respond({ query }) {
      const part = cut(query.start, 10)
      return {
        responseHeader: { status: 0, QTime: 1, params: query },
        response: { numFound: 47, start: part.start, docs: part.map((n) => ({ id: `b${n}`, cat: ['book'] })) },
      }
    },
    records: '/response/docs',
    key: 'id',
  },
  Spotify: {
    call: { path: '/v1/search', query: { q: 'rain', type: 'track', offset: 20 } },
    respond(request) {
      const part = cut(request.query.offset, 20)
      const next = part.more ? urlTo(request, { offset: part.end }) : null
      return {
        tracks: {
          href: urlTo(request, {}),
          items: part.map((n) => ({ id: `t${n}`, album: { id: 'a' } })),
          limit: 20,
          next,
          offset: part.start,
          total: 47,
        },
      }
    },
    records: '/tracks/items',
    key: 'id',
  },
  'Spring Data': {
    call: { path: '/api/customers' },
    respond({ query }) {
      const number = Number(query.page ?? 0)
      const part = page(number + 1, 20)
      const content = part.map((n) => ({ customerId: n, addressId: 100 + n }))
      return {
        content,
        pageable: { pageNumber: number, pageSize: 20, offset: part.start },
        totalPages: 3,
        totalElements: 47,
        last: !part.more,
        number,
      }
    },
    records: '/content',
    key: 'customer_id',
  },
  Square: {
    call: { path: '/v2/orders/search', json: { location_ids: ['L1'], limit: 10 } },
    respond({ json }) {
      const part = cut(offsetOf(json.cursor), 10)
      return {
        orders: part.map((n) => ({ ...stamped(n), location_id: 'L1', line_items: [{ uid: 'a' }] })),
        cursor: part.token,
      }
    },
    records: '/orders',
    ...usual,
  },
  'Stack Exchange': {
    call: { path: '/2.3/questions', query: { site: 'stackoverflow' } },
    respond({ query }) {
      const part = page(query.page, 30)
      const items = part.map((n) => ({
        question_id: n,
        owner: { user_id: n },
        creation_date: epoch(created(n)),
        last_activity_date: epoch(changed(n)),
        last_edit_date: n % 3 ? undefined : epoch(changed(n)),
      }))
      return { items, has_more: part.more, quota_max: 300, quota_remaining: 290 }
    },
    records: '/items',
    key: 'question_id',
    field: '/last_activity_date',
  },
  Strapi: {
    call: { path: '/api/articles' },
    respond({ query }) {
      const number = numberOf(query, 'pagination[page]')
      const data = page(number, 25).map((n) => ({ id: n, attributes: { updatedAt: changed(n) } }))
      return { data, meta: { pagination: { page: number, pageSize: 25, pageCount: 2, total: 47 } } }
    },
    records: '/data',
    key: 'id',
    field: '/attributes/updatedAt',
  },
  Stripe: {
    call: { path: '/v1/charges' },
    respond({ query: { starting_after = 'ch_0', limit = 10, ...others } }) {
      if (Object.keys(others).length > 0) return answer(400, { error: { message: 'Received unknown parameter' } })
      const part = cut(starting_after.slice(3), limit)
      return {
        object: 'list',
        url: '/v1/charges',
        has_more: part.more,
        data: part.map((n) => ({ id: `ch_${n}`, created: epoch(created(n)) })),
      }
    },
    records: '/data',
    key: 'id',
  },
}
