// Model-labelled shapes on which the detector's rules were not tuned. None is a recording.
import { answer } from '../../api'
import {
  changed,
  created,
  cut,
  day,
  ending,
  epoch,
  following,
  hex,
  logged,
  numberOf,
  offsetOf,
  page,
  spaced,
  urlTo,
  uuid,
} from '../simulate'

export default {
  'Google Ads': {
    call: {
      method: 'POST',
      path: '/v16/customers/1234567890/googleAds:search',
      json: { query: 'SELECT campaign.id, campaign.name, campaign.status FROM campaign', pageSize: 20 },
    },
    respond({ json }) {
      if (Object.keys(json).some((name) => !['query', 'pageSize', 'pageToken'].includes(name)))
        return answer(400, { error: { code: 400, status: 'INVALID_ARGUMENT' } })
      const part = cut(offsetOf(json.pageToken || null), json.pageSize ?? 10000)
      const results = part.map((n) => ({
        campaign: {
          resourceName: `customers/1234567890/campaigns/${9870000 + n}`,
          status: 'ENABLED',
          name: `Campaign ${n}`,
          id: `${9870000 + n}`,
        },
      }))
      return { results, nextPageToken: part.token, fieldMask: 'campaign.id,campaign.name,campaign.status' }
    },
    records: '/results',
    key: 'campaign_id',
  },
  'Google Analytics': {
    call: {
      method: 'POST',
      path: '/v1beta/properties/1234:runReport',
      json: {
        dateRanges: [{ startDate: '2023-01-01', endDate: 'yesterday' }],
        dimensions: [{ name: 'date' }],
        metrics: [{ name: 'sessions' }],
        limit: 20,
      },
    },
    respond({ json }) {
      if (Object.keys(json).some((name) => !['dateRanges', 'dimensions', 'metrics', 'limit', 'offset'].includes(name)))
        return answer(400, { error: { code: 400, status: 'INVALID_ARGUMENT' } })
      const rows = cut(json.offset, json.limit ?? 10000).map((n) => ({
        dimensionValues: [{ value: day(created(n)).replaceAll('-', '') }],
        metricValues: [{ value: `${(n * 7) % 13}` }],
      }))
      return {
        dimensionHeaders: [{ name: 'date' }],
        metricHeaders: [{ name: 'sessions', type: 'TYPE_INTEGER' }],
        rows: rows.length ? rows : undefined,
        rowCount: 47,
        metadata: { currencyCode: 'USD', timeZone: 'Etc/UTC' },
        kind: 'analyticsData#runReport',
      }
    },
    records: '/rows',
    key: null,
  },
  'Google Search Console': {
    call: {
      method: 'POST',
      path: '/webmasters/v3/sites/sc-domain:example.com/searchAnalytics/query',
      json: { startDate: '2024-01-01', endDate: '2024-06-01', dimensions: ['query'], rowLimit: 20 },
    },
    respond({ json }) {
      const rows = cut(json.startRow, json.rowLimit ?? 1000).map((n) => ({
        keys: [`search term ${n}`],
        clicks: Math.floor(60 / n),
        impressions: 200 + ((n * 37) % 11),
        ctr: Math.floor(60 / n) / (200 + ((n * 37) % 11)),
        position: 1 + (n % 7) / 2,
      }))
      return { rows: rows.length ? rows : undefined, responseAggregationType: 'byProperty' }
    },
    records: '/rows',
    key: null,
  },
  'TikTok Ads': {
    call: { path: '/open_api/v1.3/campaign/get/', query: { advertiser_id: '7001' } },
    respond({ query, number }) {
      const page_size = Number(query.page_size ?? 10)
      const part = page(query.page, page_size)
      const list = part.map((n) => ({
        advertiser_id: '7001',
        campaign_id: `17760000000000${10 + n}`,
        campaign_name: `Campaign ${n}`,
        budget: 50,
        objective_type: 'TRAFFIC',
        operation_status: 'ENABLE',
        create_time: spaced(created(n)),
        modify_time: spaced(changed(n)),
      }))
      return {
        code: 0,
        message: 'OK',
        request_id: hex(number, 32),
        data: {
          list,
          page_info: { page: numberOf(query), page_size, total_number: part.total, total_page: part.pages },
        },
      }
    },
    records: '/data/list',
    key: 'campaign_id',
    field: '/modify_time',
  },
  Pinterest: {
    call: { path: '/v5/ad_accounts/549755885175/campaigns' },
    respond({ query }) {
      const part = cut(offsetOf(query.bookmark), query.page_size ?? 25)
      const items = part.map((n) => ({
        id: `${626735565000 + n}`,
        ad_account_id: '549755885175',
        name: `Campaign ${n}`,
        status: 'ACTIVE',
        start_time: epoch(created(n + 1)),
        end_time: null,
        created_time: epoch(created(n)),
        updated_time: epoch(changed(n)),
        type: 'campaign',
      }))
      return { items, bookmark: part.token ?? null }
    },
    records: '/items',
    key: 'id',
    field: '/updated_time',
  },
  'Snapchat Ads': {
    call: { path: '/v1/adaccounts/8adc3db7/campaigns', query: { limit: 50 } },
    respond(request) {
      const part = cut(offsetOf(request.query.cursor), request.query.limit ?? 1000, { count: 120 })
      const campaigns = part.map((n) => ({
        sub_request_status: 'SUCCESS',
        campaign: {
          id: uuid(n),
          updated_at: ending(changed(n), '.000Z'),
          created_at: ending(created(n), '.000Z'),
          name: `Campaign ${n}`,
          ad_account_id: '8adc3db7',
          status: 'ACTIVE',
          start_time: created(n + 1),
        },
      }))
      return {
        request_status: 'SUCCESS',
        request_id: uuid(request.number),
        paging: part.more ? { next_link: urlTo(request, { cursor: part.token }) } : {},
        campaigns,
      }
    },
    records: '/campaigns/*/campaign',
    key: 'id',
    field: '/updated_at',
    count: 120,
  },
  Mixpanel: {
    call: { path: '/api/query/engage', query: { project_id: 1 } },
    respond({ query }) {
      const number = Number(query.page ?? 0)
      if (number > 0 && !query.session_id) return answer(400, { error: 'session_id is required with page' })
      const results = cut(number * 1000, 1000, { count: 2300 }).map((n) => ({
        $distinct_id: uuid(n),
        $properties: { $email: `${n}@example.com`, $city: 'Lyon', $last_seen: ending(changed(n), '') },
      }))
      return { page: number, page_size: 1000, results, session_id: '1717200000-EXAMPL', status: 'ok', total: 2300 }
    },
    // The last visit is not the last change of a profile.
    records: '/results',
    key: 'distinct_id',
    count: 2300,
  },
  PostHog: {
    call: { path: '/api/projects/1/events/' },
    respond(request) {
      const { query } = request
      const time = (n) => ending(logged(n), '.000000+00:00')
      const part = following(query.before, time, query.limit ?? 100, { count: 230, since: query.after, time: logged })
      const results = part.map((n) => ({
        id: uuid(n),
        distinct_id: `user${n % 20}`,
        properties: { $browser: 'Chrome' },
        event: '$pageview',
        timestamp: time(n),
        person: null,
        elements: [],
        elements_chain: '',
      }))
      return { next: part.more ? urlTo(request, { before: part.last }) : null, results }
    },
    records: '/results',
    key: 'id',
    field: '/timestamp',
    param: 'after',
    count: 230,
  },
}
