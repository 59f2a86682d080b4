// Model-labelled shapes on which the detector's rules were not tuned. None is a recording.
import { answer } from '../../api'
import {
  changed,
  created,
  cut,
  day,
  ending,
  following,
  hex,
  logged,
  millis,
  numberOf,
  offsetOf,
  page,
  tokenOf,
  urlTo,
  uuid,
} from '../simulate'

export default {
  Adyen: {
    call: { path: '/v3/merchants' },
    respond(request) {
      const size = request.query.pageSize ?? 10
      const number = numberOf(request.query, 'pageNumber')
      const part = page(number, size)
      const link = (pageNumber) => ({ href: urlTo(request, { pageNumber, pageSize: size }) })
      const data = part.map((n) => ({
        id: `Shop${n}ECOM`,
        name: `Shop ${n}`,
        companyId: 'Acme',
        captureDelay: 'immediate',
        status: 'Active',
        primarySettlementCurrency: 'EUR',
      }))
      return {
        _links: {
          first: link(1),
          last: link(part.pages),
          next: part.more ? link(number + 1) : undefined,
          self: link(number),
        },
        itemsTotal: part.total,
        pagesTotal: part.pages,
        data,
      }
    },
    records: '/data',
    key: 'id',
  },
  Braintree: {
    call: {
      method: 'POST',
      path: '/graphql',
      json: {
        query:
          'query Search($input: TransactionSearchInput!, $after: String) { search { transactions(input: $input, first: 20, after: $after) { pageInfo { hasNextPage endCursor } edges { node { id legacyId status createdAt amount { value currencyCode } } } } } }',
        variables: { input: {}, after: null },
      },
    },
    respond({ json }) {
      const part = cut(offsetOf(json.variables?.after), 20)
      const edges = part.map((n) => ({
        node: {
          id: btoa(`transaction_${hex(n, 8)}`),
          legacyId: hex(n, 8),
          status: 'SETTLED',
          createdAt: ending(logged(n), '.000000Z'),
          amount: { value: `${n % 9}.00`, currencyCode: 'USD' },
        },
      }))
      return {
        data: {
          search: { transactions: { pageInfo: { hasNextPage: part.more, endCursor: tokenOf(part.end) }, edges } },
        },
        extensions: { requestId: uuid('request') },
      }
    },
    records: '/data/search/transactions/edges/*/node',
    key: 'id',
  },
  GoCardless: {
    call: { path: '/payments' },
    respond({ query }) {
      const id = (n) => `PM${hex(n, 12).toUpperCase()}`
      const limit = Number(query.limit ?? 50)
      const part = following(query.after, id, limit, { count: 120 })
      const payments = part.map((n) => ({
        id: id(n),
        created_at: ending(logged(n), '.000Z'),
        charge_date: day(logged(n - 3)),
        amount: 500 * (n % 7),
        currency: 'GBP',
        status: 'paid_out',
        metadata: {},
        links: { mandate: `MD00${n % 9}`, creditor: 'CR001' },
      }))
      return {
        payments,
        meta: { cursors: { before: query.after ? payments[0]?.id : null, after: part.more ? part.last : null }, limit },
      }
    },
    records: '/payments',
    key: 'id',
    count: 120,
  },
  Mollie: {
    call: { path: '/v2/payments' },
    respond(request) {
      const id = (n) => `tr_${hex(n, 10)}`
      const { from, limit = 50 } = request.query
      const part = cut(from ? following(from, id, 1, { count: 120 }).start - 1 : 0, limit, { count: 120 })
      const payments = part.map((n) => ({
        resource: 'payment',
        id: id(n),
        mode: 'live',
        createdAt: ending(logged(n), '+00:00'),
        amount: { value: '10.00', currency: 'EUR' },
        description: `Order ${n}`,
        status: 'paid',
        paidAt: ending(logged(n), '+00:00'),
        profileId: 'pfl_QkEhN94Ba',
      }))
      const link = (changes) => ({ href: urlTo(request, changes), type: 'application/hal+json' })
      return answer(
        200,
        {
          _embedded: { payments },
          count: payments.length,
          _links: { self: link({}), previous: null, next: part.more ? link({ from: id(part.end + 1), limit }) : null },
        },
        { 'content-type': 'application/hal+json' },
      )
    },
    records: '/_embedded/payments',
    key: 'id',
    count: 120,
  },
  Paddle: {
    call: { path: '/transactions' },
    respond(request) {
      const id = (n) => `txn_01h${hex(n, 23)}`
      const { query } = request
      const size = Number(query.per_page ?? 30)
      const part = following(query.after, id, size, { since: query['updated_at[GTE]'] ?? query['updated_at[GT]'] })
      const data = part.map((n) => ({
        id: id(n),
        status: 'completed',
        customer_id: `ctm_01h${hex(n % 9, 23)}`,
        origin: 'web',
        items: [{ quantity: 1, price: { id: 'pri_01' } }],
        created_at: ending(created(n), '.123456Z'),
        updated_at: ending(changed(n), '.000000Z'),
        billed_at: created(n),
      }))
      return {
        data,
        meta: {
          request_id: uuid(request.number),
          pagination: {
            per_page: size,
            next: urlTo(request, { after: part.last ?? query.after ?? '' }),
            has_more: part.more,
            estimated_total: part.total,
          },
        },
      }
    },
    records: '/data',
    key: 'id',
    field: '/updated_at',
    param: 'updated_at[GTE]',
  },
  Paystack: {
    call: { path: '/customer' },
    respond({ query }) {
      const perPage = Number(query.perPage ?? 50)
      const part = page(query.page, perPage, { count: 120 })
      const data = part.map((n) => ({
        integration: 463433,
        first_name: 'Ada',
        email: `${n}@example.com`,
        domain: 'live',
        customer_code: `CUS_${hex(n, 15)}`,
        risk_action: 'default',
        id: 90758908 - n,
        createdAt: ending(logged(n), '.000Z'),
        updatedAt: ending(changed(n), '.000Z'),
      }))
      return {
        status: true,
        message: 'Customers retrieved',
        data,
        meta: { total: part.total, skipped: part.start, perPage, page: numberOf(query), pageCount: part.pages },
      }
    },
    records: '/data',
    key: 'id',
    field: '/updatedAt',
    count: 120,
  },
  'Mercado Pago': {
    call: { path: '/v1/payments/search', query: { sort: 'date_created', criteria: 'asc' } },
    respond({ query }) {
      const limit = Number(query.limit ?? 30)
      const part = cut(query.offset, limit, {
        since: query.range === 'date_last_updated' ? query.begin_date : undefined,
      })
      const results = part.map((n) => ({
        id: 5720000000 + n * 13,
        date_created: ending(created(n), '.000-04:00'),
        date_approved: ending(created(n), '.000-04:00'),
        date_last_updated: ending(new Date(millis(n) - 4 * 3600000).toISOString(), '-04:00'),
        status: 'approved',
        currency_id: 'BRL',
        collector_id: 448876418,
        payer: { id: `${n % 9}` },
        transaction_amount: 50,
      }))
      return { results, paging: { total: part.total, limit, offset: part.start } }
    },
    records: '/results',
    key: 'id',
    field: '/date_last_updated',
    param: 'begin_date',
  },
}
