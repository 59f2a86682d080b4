// Model-labelled shapes on which the detector's rules were tuned. None is a recording.
import { answer } from '../../api'
import { changed, created, cut, epoch, linkTo, numberOf, offsetOf, page, stamped, urlTo, usual } from '../simulate'

export default {
  PagerDuty: {
    call: { path: '/incidents' },
    respond({ query }) {
      const part = cut(query.offset, 25)
      const incidents = cut(query.offset, 25).map((n) => ({
        ...stamped(n),
        id: `P${n}`,
        incident_number: n,
        last_status_change_at: changed(n),
      }))
      return {
        incidents: incidents.filter((each) => each.created_at >= (query.since ?? '')),
        limit: 25,
        offset: part.start,
        total: null,
        more: part.more,
      }
    },
    records: '/incidents',
    ...usual,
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
  Pipedrive: {
    call: { path: '/v1/deals', query: { start: 20, limit: 10 } },
    respond({ query }) {
      const part = cut(query.start, 10)
      const data = part.map((n) => ({
        id: n,
        add_time: created(n).replace('T', ' ').slice(0, -1),
        update_time: changed(n).replace('T', ' ').slice(0, -1),
      }))
      const pagination = {
        start: part.start,
        limit: 10,
        more_items_in_collection: part.more,
        next_start: part.more ? part.end : undefined,
      }
      return {
        success: true,
        data: data.length > 0 ? data : null,
        additional_data: { pagination },
        related_objects: { user: { 1: { id: 1 }, 2: { id: 2 } } },
      }
    },
    records: '/data',
    key: 'id',
    field: '/update_time',
  },
  Plaid: {
    call: {
      path: '/transactions/get',
      json: { start_date: '2023-01-01', end_date: '2024-01-01', options: { count: 10, offset: 0 } },
    },
    respond({ json: { start_date, end_date, options, ...others } }) {
      if (Object.keys(others).length > 0) return answer(400, { error_code: 'UNKNOWN_FIELDS' })
      const transactions = cut(options.offset, 10).map((n) => ({
        transaction_id: `t${n}`,
        account_id: `a${n % 2}`,
        date: created(n).slice(0, 10),
      }))
      return {
        accounts: [{ account_id: 'a0' }, { account_id: 'a1' }],
        transactions,
        item: { item_id: 'i1' },
        total_transactions: 47,
        request_id: 'r1',
      }
    },
    records: '/transactions',
    key: 'transaction_id',
  },
  Recurly: {
    call: { path: '/accounts' },
    respond(request) {
      const part = cut(offsetOf(request.query.cursor), 20)
      return {
        object: 'list',
        has_more: part.more,
        next: part.more ? linkTo(request, { cursor: part.token }) : null,
        data: part.map(stamped),
      }
    },
    records: '/data',
    ...usual,
  },
  Reddit: {
    call: { path: '/r/data/new.json' },
    respond({ query }) {
      const part = cut(query.after?.slice(3), 25)
      const children = part.map((n) => ({
        kind: 't3',
        data: { id: `a${n}`, created_utc: epoch(created(n)), edited: false },
      }))
      return { kind: 'Listing', data: { after: part.more ? `t3_${part.end}` : null, dist: 25, children, before: null } }
    },
    records: '/data/children',
    key: 'data_id',
  },
}
