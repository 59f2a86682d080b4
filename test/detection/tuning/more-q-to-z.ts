// Model-labelled shapes on which the detector's rules were tuned. None is a recording.
import { answer } from '../../api'
import { changed, created, cut, epoch, numberOf, offsetOf, page, stamped, urlTo, usual } from '../simulate'

export default {
  QuickBooks: {
    call: { path: '/v3/company/1/query', query: { query: 'select * from Customer maxresults 10', minorversion: 70 } },
    respond({ query }) {
      const part = cut((/startposition (\d+)/i.exec(query.query)?.[1] ?? 1) - 1, 10)
      const Customer = part.map((n) => ({
        Id: `${n}`,
        SyncToken: '0',
        MetaData: { CreateTime: created(n), LastUpdatedTime: changed(n).replace('Z', '-07:00') },
      }))
      const found = { Customer, startPosition: part.start + 1, maxResults: Customer.length }
      return { QueryResponse: Customer.length > 0 ? found : {}, time: '2024-07-01T10:00:00.000-07:00' }
    },
    records: '/QueryResponse/Customer',
    key: 'id',
    field: '/MetaData/LastUpdatedTime',
  },
  Razorpay: {
    call: { path: '/v1/payments' },
    respond({ query: { skip, count = 10, ...others } }) {
      if (Object.keys(others).length > 0) return answer(400, { error: { code: 'BAD_REQUEST_ERROR' } })
      const items = cut(skip, count).map((n) => ({
        id: `pay_${n}`,
        entity: 'payment',
        order_id: `order_${n}`,
        created_at: epoch(created(n)),
      }))
      return { entity: 'collection', count: items.length, items }
    },
    records: '/items',
    key: 'id',
  },
  'Shopify REST': {
    call: { path: '/admin/api/2024-01/orders.json', query: { limit: 10, status: 'any' } },
    respond({ query, path, headers }) {
      const [offset, since = query.updated_at_min] = query.page_info?.split('~') ?? []
      const part = cut(offsetOf(offset), 10, { since: since || undefined })
      const next = new URLSearchParams({ limit: '10', page_info: `${part.token}~${since ?? ''}` })
      const orders = part.map((n) => ({
        ...stamped(n),
        order_number: 1000 + n,
        customer: { id: n % 7, updated_at: created(n) },
        line_items: [],
      }))
      return answer(200, { orders }, part.more ? { link: `<http://${headers.host}${path}?${next}>; rel="next"` } : {})
    },
    records: '/orders',
    ...usual,
    param: 'updated_at_min',
  },
  SonarQube: {
    call: { path: '/api/issues/search', query: { componentKeys: 'app', ps: 10 } },
    respond({ query }) {
      const number = numberOf(query, 'p')
      const issues = page(number, 10).map((n) => ({
        key: `AX${n}`,
        rule: 'java:S1144',
        hash: `h${n}`,
        creationDate: created(n),
        updateDate: changed(n).replace('Z', '+0000'),
      }))
      const components = cut(0, 4).map((n) => ({ key: `app:File${n}.java`, qualifier: 'FIL' }))
      return {
        total: 47,
        p: number,
        ps: 10,
        paging: { pageIndex: number, pageSize: 10, total: 47 },
        effortTotal: 300,
        issues,
        components,
        facets: [],
      }
    },
    records: '/issues',
    key: 'key',
    field: '/updateDate',
  },
  SurveyMonkey: {
    call: { path: '/v3/surveys/1/responses/bulk', query: { per_page: 10 } },
    respond(request) {
      const number = numberOf(request.query)
      const part = page(number, 10, { since: request.query.start_modified_at })
      const data = part.map((n) => ({
        id: `${n}`,
        recipient_id: '',
        survey_id: '1',
        date_created: created(n),
        date_modified: changed(n).replace('Z', '+00:00'),
        pages: [],
      }))
      const links = {
        self: urlTo(request, { page: number }),
        next: part.more ? urlTo(request, { page: number + 1 }) : undefined,
        last: urlTo(request, { page: part.pages }),
      }
      return { data, per_page: 10, page: number, total: part.total, links }
    },
    records: '/data',
    key: 'id',
    field: '/date_modified',
    param: 'start_modified_at',
  },
  Vercel: {
    call: { path: '/v6/deployments' },
    respond({ query }) {
      const older = cut(0, 47)
        .map((n) => ({
          uid: `dpl_${48 - n}`,
          name: 'site',
          url: `site-${48 - n}.example.com`,
          created: Date.parse(created(48 - n)),
          creator: { uid: 'u1' },
        }))
        .filter((each) => each.created < (query.until ?? Infinity))
      const deployments = older.slice(0, 20)
      return {
        deployments,
        pagination: {
          count: deployments.length,
          next: older.length > 20 ? deployments.at(-1).created : null,
          prev: deployments[0]?.created ?? null,
        },
      }
    },
    records: '/deployments',
    key: 'uid',
  },
  Webflow: {
    call: { path: '/v2/collections/c1/items', query: { limit: 10 } },
    respond({ query }) {
      const part = cut(query.offset, 10)
      const items = part.map((n) => ({
        id: `i${n}`,
        lastPublished: n % 2 ? changed(n) : null,
        lastUpdated: changed(n),
        createdOn: created(n),
        fieldData: { name: `Post ${n}`, slug: `post-${n}` },
      }))
      return { items, pagination: { limit: 10, offset: part.start, total: 47 } }
    },
    records: '/items',
    key: 'id',
    field: '/lastUpdated',
  },
  Yelp: {
    call: { path: '/v3/businesses/search', query: { location: 'NYC' } },
    respond: ({ query }) => ({
      businesses: cut(query.offset, 20).map((n) => ({
        id: `b${n}`,
        alias: `place-${n}`,
        categories: [],
        url: `https://example.com/biz/place-${n}`,
      })),
      total: 47,
      region: { center: { longitude: -73.99, latitude: 40.71 } },
    }),
    records: '/businesses',
    key: 'id',
  },
  YouTube: {
    call: { path: '/youtube/v3/search', query: { part: 'snippet', q: 'rain', type: 'video' } },
    respond({ query }) {
      const part = cut(offsetOf(query.pageToken), 5)
      const items = part.map((n) => ({
        kind: 'youtube#searchResult',
        etag: `t${n}`,
        id: { kind: 'youtube#video', videoId: `v${n}` },
        snippet: { publishedAt: created(n), channelId: `UC${n % 9}` },
      }))
      return {
        kind: 'youtube#searchListResponse',
        etag: 'q4ibjmYp1K',
        nextPageToken: part.token,
        regionCode: 'US',
        pageInfo: { totalResults: 1000000, resultsPerPage: 5 },
        items,
      }
    },
    records: '/items',
    key: 'id_video_id',
  },
}
