// Model-labelled shapes on which the detector's rules were tuned. None is a recording.
import { answer } from '../../api'
import { changed, created, cut, epoch, numberOf, offsetOf, page, stamped, tokenOf, urlTo, usual } from '../simulate'

export default {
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
  Discord: {
    call: { path: '/api/v10/channels/1/messages', query: { limit: 10 } },
    respond({ query }) {
      const newestFirst = cut(0, 47).map((n) => 48 - n)
      const ids = query.after
        ? newestFirst.filter((n) => n > query.after).slice(-10)
        : newestFirst.filter((n) => n < (query.before ?? 99)).slice(0, 10)
      return ids.map((n) => ({
        id: `${n}`,
        author: { id: '1' },
        timestamp: created(n),
        edited_timestamp: n % 4 === 0 ? changed(n) : null,
      }))
    },
    records: '/',
    key: 'id',
  },
  'Django REST framework': {
    call: { path: '/api/orders/' },
    respond(request) {
      const part = cut(request.query.offset, 20, { since: request.query.updated_at__gte })
      return {
        count: part.total,
        next: part.more ? urlTo(request, { offset: part.end }) : null,
        previous: null,
        results: part.map(stamped),
      }
    },
    records: '/results',
    ...usual,
    param: 'updated_at__gte',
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
  eBay: {
    call: { path: '/sell/fulfillment/v1/order', query: { limit: 10 } },
    respond(request) {
      const part = cut(request.query.offset, 10)
      const orders = part.map((n) => ({ orderId: `o${n}`, legacyOrderId: `l${n}`, lastModifiedDate: changed(n) }))
      return {
        href: urlTo(request, {}),
        total: 47,
        next: part.more ? urlTo(request, { offset: part.end }) : undefined,
        limit: 10,
        offset: part.start,
        orders,
        warnings: [],
      }
    },
    records: '/orders',
    key: 'order_id',
    field: '/lastModifiedDate',
  },
  Elasticsearch: {
    call: { path: '/logs/_search', json: { size: 10, query: { match_all: {} } } },
    respond({ json: { from, size, query, ...others } }) {
      if (Object.keys(others).length > 0) return answer(400, { error: 'parsing_exception' })
      const hits = cut(from, size).map((n) => ({ _index: 'logs', _id: `d${n}`, _source: { message: 'hello' } }))
      return { took: 3, _shards: { total: 5 }, hits: { total: { value: 47, relation: 'eq' }, hits } }
    },
    records: '/hits/hits',
    key: '_id',
  },
  Etsy: {
    call: { path: '/v3/application/shops/1/receipts' },
    respond: ({ query }) => ({
      count: 47,
      results: cut(query.offset, 25).map((n) => ({
        receipt_id: n,
        buyer_user_id: 100 + n,
        updated_timestamp: epoch(changed(n)),
      })),
    }),
    records: '/results',
    key: 'receipt_id',
    field: '/updated_timestamp',
  },
  Eventbrite: {
    call: { path: '/v3/events/1/attendees/' },
    respond({ query }) {
      const part = cut(offsetOf(query.continuation), 20, { since: query.changed_since })
      const pagination = {
        object_count: part.total,
        page_number: part.start / 20 + 1,
        page_size: 20,
        page_count: part.pages,
        continuation: part.token,
        has_more_items: part.more,
      }
      return { pagination, attendees: part.map((n) => ({ id: `${n}`, created: created(n), changed: changed(n) })) }
    },
    records: '/attendees',
    key: 'id',
    field: '/changed',
    param: 'changed_since',
  },
}
