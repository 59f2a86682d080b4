import {
  changed,
  created,
  cut,
  day,
  ending,
  following,
  hex,
  inUtc,
  logged,
  numberOf,
  offsetOf,
  page,
  spaced,
  tokenOf,
  urlTo,
  uuid,
} from '../simulate'

export default {
  Zuora: {
    call: { path: '/object-query/accounts' },
    respond({ query }) {
      const part = cut(offsetOf(query.cursor), query.pageSize ?? 10, {
        since: /^updateddate\.G[TE]:(.+)/i.exec(query['filter[]'])?.[1],
      })
      const data = part.map((n) => ({
        id: hex(n, 32),
        createdById: hex('user', 32),
        createdDate: created(n),
        updatedById: hex('user', 32),
        updatedDate: changed(n),
        accountNumber: `A000000${n}`,
        name: `Account ${n}`,
        balance: 0,
        billToId: hex(`bill${n}`, 32),
        status: 'Active',
      }))
      return { nextPage: part.token, data }
    },
    records: '/data',
    key: 'id',
    field: '/updatedDate',
    param: 'filter[]',
  },
  Maxio: {
    call: { path: '/subscriptions.json' },
    respond: ({ query }) =>
      page(query.page, query.per_page ?? 20, {
        since: query.date_field === 'updated_at' ? query.start_datetime : undefined,
      }).map((n) => ({
        subscription: {
          id: 15236900 + n,
          state: 'active',
          balance_in_cents: 0,
          current_period_ends_at: ending(created(n + 600), '+00:00'),
          created_at: ending(created(n), '+00:00'),
          updated_at: ending(changed(n), '+00:00'),
          customer: { id: 14714000 + n, updated_at: ending(created(n), '+00:00') },
          product: { id: 3792003, handle: 'basic' },
        },
      })),
    records: '/*/subscription',
    key: 'id',
    field: '/updated_at',
    param: 'start_datetime',
  },
  Recharge: {
    call: { path: '/subscriptions', headers: { 'X-Recharge-Version': '2021-11' } },
    respond({ query }) {
      const part = cut(offsetOf(query.cursor), query.limit ?? 50, { count: 120, since: inUtc(query.updated_at_min) })
      const subscriptions = part.map((n) => ({
        id: 63898947 - n,
        address_id: 48563471 - n,
        customer_id: 43845860 - n,
        cancelled_at: null,
        created_at: ending(logged(n), '+00:00'),
        next_charge_scheduled_at: '2024-07-15',
        price: '12.00',
        status: 'active',
        updated_at: ending(changed(n), '+00:00'),
      }))
      return {
        next_cursor: part.token ?? null,
        previous_cursor: part.start ? tokenOf(Math.max(0, part.start - 50)) : null,
        subscriptions,
      }
    },
    records: '/subscriptions',
    key: 'id',
    field: '/updated_at',
    param: 'updated_at_min',
    count: 120,
  },
  Brex: {
    call: { path: '/v1/expenses/card' },
    respond({ query }) {
      const part = cut(offsetOf(query.cursor), query.limit ?? 100, { count: 230, since: inUtc(query.updated_at_start) })
      const items = part.map((n) => ({
        id: `expense_cl${hex(n, 23)}`,
        memo: null,
        merchant_id: `mrch_${hex(n % 9)}`,
        user_id: `cuuser_${hex(n % 5)}`,
        updated_at: ending(changed(n), '.000Z'),
        category: 'SOFTWARE',
        purchased_at: created(n),
        status: 'APPROVED',
        billing_amount: { amount: 700, currency: 'USD' },
      }))
      return { next_cursor: part.token ?? null, items }
    },
    records: '/items',
    key: 'id',
    field: '/updated_at',
    param: 'updated_at_start',
    count: 230,
  },
  Ramp: {
    call: { path: '/developer/v1/transactions' },
    respond(request) {
      const part = following(request.query.start, uuid, request.query.page_size ?? 20)
      const data = part.map((n) => ({
        amount: 90,
        card_holder: { user_id: uuid(`user${n % 5}`), department_name: 'Sales' },
        card_id: uuid(`card${n % 5}`),
        currency_code: 'USD',
        id: uuid(n),
        merchant_name: 'Vanta',
        receipts: [],
        settlement_date: ending(logged(n - 1), '+00:00'),
        state: 'CLEARED',
        synced_at: null,
        user_transaction_time: ending(logged(n), '+00:00'),
      }))
      return { data, page: { next: part.more ? urlTo(request, { start: part.last }) : null } }
    },
    records: '/data',
    key: 'id',
  },
  FreshBooks: {
    call: { path: '/accounting/account/xZNQ1X/invoices/invoices' },
    respond({ query }) {
      const per_page = Number(query.per_page ?? 15)
      const part = page(query.page, per_page, { since: inUtc(query['search[updated_min]']) })
      const invoices = part.map((n) => ({
        accountid: 'xZNQ1X',
        amount: { amount: '800.00', code: 'USD' },
        create_date: day(created(n)),
        created_at: spaced(created(n)),
        customerid: 2185370 + (n % 9),
        id: 2201200 + n,
        invoice_number: `000${n}`,
        invoiceid: 2201200 + n,
        updated: spaced(changed(n)),
        v3_status: 'paid',
      }))
      return {
        response: { result: { invoices, page: numberOf(query), pages: part.pages, per_page, total: part.total } },
      }
    },
    records: '/response/result/invoices',
    key: 'id',
    field: '/updated',
    param: 'search[updated_min]',
  },
  Coupa: {
    call: { path: '/api/purchase_orders', headers: { Accept: 'application/json' } },
    respond: ({ query }) =>
      cut(query.offset, Math.min(50, query.limit ?? 50), {
        count: 120,
        since: query['updated-at[gt_or_eq]'] ?? query['updated-at[gt]'],
      }).map((n) => ({
        id: n,
        'created-at': ending(created(n), '+00:00'),
        'updated-at': ending(changed(n), '+00:00'),
        'po-number': `PO${n}`,
        status: 'issued',
        version: 1,
        supplier: { id: n % 9, name: 'Acme' },
        'order-lines': [{ id: n * 3, total: '20.00' }],
        'updated-by': { id: 4, login: 'buyer' },
      })),
    records: '/',
    key: 'id',
    field: '/updated-at',
    param: 'updated-at[gt_or_eq]',
    count: 120,
  },
}
