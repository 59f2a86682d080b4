// Model-labelled shapes on which the detector's rules were not tuned. None is a recording.
import { answer } from '../../api'
import {
  changed,
  created,
  cut,
  ending,
  hex,
  inUtc,
  logged,
  numberOf,
  offsetOf,
  page,
  resumed,
  urlTo,
  uuid,
} from '../simulate'

export default {
  WooCommerce: {
    call: { path: '/wp-json/wc/v3/orders' },
    respond(request) {
      const { query } = request
      const zone = query.dates_are_gmt === 'true' ? 'Z' : '-03:00'
      const since = query.modified_after?.replace(/(T[\d:]{8})$/, `$1${zone}`)
      const part = page(query.page, query.per_page ?? 10, { since })
      // The shop is three hours behind GMT, and its filter reads a time with no zone as its own.
      const local = (iso) => new Date(Date.parse(iso) - 3 * 3600000).toISOString().slice(0, 19)
      const orders = part.map((n) => ({
        id: 800 - n,
        parent_id: 0,
        number: `${800 - n}`,
        order_key: `wc_order_${hex(n, 13)}`,
        status: 'processing',
        date_created: local(logged(n)),
        date_created_gmt: ending(logged(n), ''),
        date_modified: local(changed(n)),
        date_modified_gmt: ending(changed(n), ''),
        total: '29.35',
        customer_id: n % 9,
        line_items: [{ id: n * 2, quantity: 1 }],
      }))
      const link = part.more ? { link: `<${urlTo(request, { page: numberOf(query) + 1 })}>; rel="next"` } : {}
      return answer(200, orders, { 'x-wp-total': part.total, 'x-wp-totalpages': part.pages, ...link })
    },
    records: '/',
    key: 'id',
    field: '/date_modified',
    param: 'modified_after',
  },
  'Amazon Selling Partner': {
    call: {
      path: '/orders/v0/orders',
      query: { MarketplaceIds: 'ATVPDKIKX0DER', LastUpdatedAfter: '2024-01-01T00:00:00Z' },
    },
    respond({ query }) {
      if (!query.NextToken && !query.LastUpdatedAfter === !query.CreatedAfter)
        return answer(400, { errors: [{ code: 'InvalidInput' }] })
      const part = cut(offsetOf(query.NextToken), query.MaxResultsPerPage ?? 100, {
        count: 230,
        since: query.LastUpdatedAfter,
      })
      const Orders = part.map((n) => ({
        AmazonOrderId: `902-${3159000 + n}-${1390000 + n * 7}`,
        PurchaseDate: created(n),
        LastUpdateDate: changed(n),
        OrderStatus: 'Shipped',
        MarketplaceId: 'ATVPDKIKX0DER',
        OrderTotal: { CurrencyCode: 'USD', Amount: '11.01' },
        LatestShipDate: created(n + 2),
      }))
      return { payload: { Orders, NextToken: part.token, LastUpdatedBefore: '2024-06-02T00:00:00Z' } }
    },
    records: '/payload/Orders',
    key: 'amazon_order_id',
    field: '/LastUpdateDate',
    param: 'LastUpdatedAfter',
    count: 230,
  },
  Squarespace: {
    call: { path: '/1.0/commerce/orders' },
    respond({ query, headers, path }) {
      const { cursor, modifiedAfter, modifiedBefore } = query
      // The two bounds come together, and never beside a cursor.
      if (!modifiedAfter !== !modifiedBefore || (cursor && modifiedAfter))
        return answer(400, { type: 'INVALID_REQUEST_ERROR' })
      const part = resumed(cursor, 50, { count: 120, since: modifiedAfter })
      const result = part.map((n) => ({
        id: hex(n),
        orderNumber: `${n}`,
        createdOn: created(n),
        modifiedOn: changed(n),
        channel: 'web',
        customerEmail: `${n % 30}@example.com`,
        fulfillmentStatus: 'PENDING',
        lineItems: [{ id: hex(`line${n}`), quantity: 1 }],
        grandTotal: { value: '49.99', currency: 'USD' },
      }))
      return {
        result,
        pagination: {
          hasNextPage: part.more,
          nextPageCursor: part.token ?? null,
          nextPageUrl: part.more ? `http://${headers.host}${path}?cursor=${part.token}` : null,
        },
      }
    },
    records: '/result',
    key: 'id',
    field: '/modifiedOn',
    param: 'modifiedAfter',
    count: 120,
  },
  ShipStation: {
    call: { path: '/orders' },
    respond({ query }) {
      const part = page(query.page, query.pageSize ?? 100, { count: 230, since: inUtc(query.modifyDateStart) })
      const orders = part.map((n) => ({
        orderId: 93348000 + n,
        orderNumber: `TEST-${n}`,
        orderKey: uuid(n),
        orderDate: ending(created(n), '.0000000'),
        createDate: ending(created(n), '.0000000'),
        modifyDate: ending(changed(n), '.0000000'),
        orderStatus: 'shipped',
        customerId: 37701000 + (n % 40),
        items: [{ orderItemId: 128836000 + n, sku: 'ABC' }],
      }))
      return { orders, total: part.total, page: numberOf(query), pages: part.pages }
    },
    records: '/orders',
    key: 'order_id',
    field: '/modifyDate',
    param: 'modifyDateStart',
    count: 230,
  },
  commercetools: {
    call: { path: '/shop/orders' },
    respond({ query }) {
      const limit = Number(query.limit ?? 20)
      const part = cut(query.offset, limit, { since: /^lastModifiedAt ?>=? ?"(.+)"/.exec(query.where)?.[1] })
      const results = part.map((n) => ({
        type: 'Order',
        id: uuid(n),
        version: 1 + (n % 4),
        lastMessageSequenceNumber: 2,
        createdAt: ending(created(n), '.000Z'),
        lastModifiedAt: ending(changed(n), '.000Z'),
        lastModifiedBy: { isPlatformClient: false },
        totalPrice: { currencyCode: 'EUR', centAmount: 1000 },
        orderState: 'Open',
        lineItems: [],
      }))
      return { limit, offset: part.start, count: results.length, total: part.total, results }
    },
    records: '/results',
    key: 'id',
    field: '/lastModifiedAt',
    param: 'where',
  },
}
