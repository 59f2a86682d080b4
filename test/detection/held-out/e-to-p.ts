// Model-labelled shapes that were written after the detector's rules. Do not tune the rules on them.
import { answer } from '../../api'
import {
  changed,
  created,
  cut,
  epoch,
  millis,
  numberOf,
  offsetOf,
  page,
  stamped,
  tokenOf,
  urlTo,
  usual,
} from '../simulate'

export default {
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
  Facebook: {
    call: { path: '/v19.0/act_1/campaigns' },
    respond(request) {
      const part = cut(offsetOf(request.query.after), 25)
      const paging = {
        cursors: { before: tokenOf(part.start), after: tokenOf(part.end) },
        next: part.more ? urlTo(request, { after: part.token }) : undefined,
      }
      return { data: part.map((n) => ({ id: `${n}`, updated_time: changed(n).replace('Z', '+0000') })), paging }
    },
    records: '/data',
    key: 'id',
    field: '/updated_time',
  },
  Freshdesk: {
    call: { path: '/api/v2/tickets' },
    respond(request) {
      const part = page(request.query.page, 30, { since: request.query.updated_since })
      return answer(
        200,
        part.map(stamped),
        part.more ? { link: `<${urlTo(request, { page: numberOf(request.query) + 1 })}>; rel="next"` } : {},
      )
    },
    records: '/',
    ...usual,
    param: 'updated_since',
  },
  'Help Scout': {
    call: { path: '/v2/conversations' },
    respond(request) {
      const number = numberOf(request.query)
      const part = page(number, 25, { since: request.query.modifiedSince })
      const conversations = part.map((n) => ({ id: n, createdAt: created(n), userUpdatedAt: changed(n) }))
      const next = part.more ? { href: urlTo(request, { page: number + 1 }) } : undefined
      return {
        _embedded: { conversations },
        _links: { next, self: { href: urlTo(request, {}) } },
        page: { size: 25, totalElements: part.total, totalPages: part.pages, number },
      }
    },
    records: '/_embedded/conversations',
    key: 'id',
    field: '/userUpdatedAt',
    param: 'modifiedSince',
  },
  LinkedIn: {
    call: { path: '/rest/posts', query: { q: 'author', count: 10 } },
    respond({ query }) {
      const part = cut(query.start, 10)
      return {
        paging: { start: part.start, count: 10, links: [] },
        elements: part.map((n) => ({ id: `urn:li:share:${n}`, lastModifiedAt: millis(n) })),
      }
    },
    records: '/elements',
    key: 'id',
    field: '/lastModifiedAt',
  },
  Marketo: {
    call: { path: '/rest/v1/list/1/leads.json' },
    respond({ query }) {
      const part = cut(offsetOf(query.nextPageToken), 20)
      return {
        requestId: 'e4#1',
        success: true,
        nextPageToken: part.token,
        result: part.map((n) => ({ id: n, updatedAt: changed(n) })),
      }
    },
    records: '/result',
    key: 'id',
    field: '/updatedAt',
  },
  MediaWiki: {
    call: { path: '/w/api.php', query: { action: 'query', list: 'allpages', format: 'json' } },
    respond({ query }) {
      const part = cut(offsetOf(query.apcontinue), 10)
      return {
        batchcomplete: '',
        continue: part.more ? { apcontinue: part.token, continue: '-||' } : undefined,
        query: { allpages: part.map((n) => ({ pageid: n, ns: 0, title: `T${n}` })) },
      }
    },
    records: '/query/allpages',
    key: 'pageid',
  },
  Okta: {
    call: { path: '/api/v1/users', query: { limit: 20 } },
    respond(request) {
      const part = cut(offsetOf(request.query.after), 20)
      const link = [
        `<${urlTo(request, {})}>; rel="self"`,
        ...(part.more ? [`<${urlTo(request, { after: part.token })}>; rel="next"`] : []),
      ]
      return answer(
        200,
        part.map((n) => ({
          id: `00u${n}`,
          statusChanged: created(n),
          lastUpdated: changed(n),
          passwordChanged: created(n),
        })),
        { link },
      )
    },
    records: '/',
    key: 'id',
    field: '/lastUpdated',
  },
  PayPal: {
    call: { path: '/v2/invoicing/invoices', query: { page: 1, page_size: 10, total_required: true } },
    respond(request) {
      const part = page(request.query.page, 10)
      const links = [
        { href: urlTo(request, {}), rel: 'self' },
        ...(part.more ? [{ href: urlTo(request, { page: numberOf(request.query) + 1 }), rel: 'next' }] : []),
      ]
      return {
        total_items: 47,
        total_pages: 5,
        items: part.map((n) => ({ id: `INV${n}`, detail: { metadata: { create_time: created(n) } } })),
        links,
      }
    },
    records: '/items',
    key: 'id',
  },
}
