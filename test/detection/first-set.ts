// Model-labelled shapes on which the detector's rules were tuned. Each is modelled on an API, and is no recording of it.
import { answer } from '../api'
import { changed, created, cut, epoch, linkTo, offsetOf, page, tokenOf, urlTo } from './simulate'

const stamped = (n) => ({ id: n, name: `Name ${n}`, created_at: created(n), updated_at: changed(n) })
const usual = { key: 'id', field: '/updated_at' }

export const firstSet = {
  GitHub: {
    call: { path: '/repos/a/b/issues', query: { per_page: 10, page: 3 } },
    respond(request) {
      const { page: number = 1, per_page, since } = request.query
      const part = page(number, per_page, { since })
      const link = part.more ? `<${urlTo(request, { page: Number(number) + 1 })}>; rel="next"` : `<${urlTo(request, { page: 1 })}>; rel="first"`
      return answer(200, part.map((n) => ({ ...stamped(n), number: n, user: { id: 7 }, labels: [] })), { link })
    },
    records: '/', ...usual, param: 'since',
  },
  Stripe: {
    call: { path: '/v1/charges' },
    respond({ query: { starting_after = 'ch_0', limit = 10, ...others } }) {
      if (Object.keys(others).length > 0) return answer(400, { error: { message: 'Received unknown parameter' } })
      const part = cut(starting_after.slice(3), limit)
      return { object: 'list', url: '/v1/charges', has_more: part.more, data: part.map((n) => ({ id: `ch_${n}`, created: epoch(created(n)) })) }
    },
    records: '/data', key: 'id',
  },
  Slack: {
    call: { path: '/api/users.list', query: { limit: 20 } },
    respond({ query }) {
      const part = cut(offsetOf(query.cursor), 20)
      return { ok: true, members: part.map((n) => ({ id: `U${n}`, updated: epoch(changed(n)) })), cache_ts: 1, response_metadata: { next_cursor: part.token ?? '' } }
    },
    records: '/members', key: 'id', field: '/updated',
  },
  Jira: {
    call: { path: '/rest/api/2/search', query: { jql: 'project = A', maxResults: 10 } },
    respond({ query }) {
      const part = cut(query.startAt, 10)
      const issues = part.map((n) => ({ id: `${n}`, key: `A-${n}`, fields: { updated: changed(n), statuscategorychangedate: created(n) } }))
      return { expand: 'names', startAt: part.start, maxResults: 10, total: part.total, issues }
    },
    records: '/issues', key: 'id', field: '/fields/updated',
  },
  Salesforce: {
    call: { path: '/services/data/v60.0/query', query: { q: 'select Id from Account' } },
    respond({ path }) {
      const part = cut(/-(\d+)$/.exec(path)?.[1], 20)
      const records = part.map((n) => ({ attributes: { type: 'Account', url: `/a/${n}` }, Id: `001${n}`, SystemModstamp: changed(n) }))
      return { totalSize: 47, done: !part.more, nextRecordsUrl: part.more ? `/services/data/v60.0/query/01g-${part.end}` : undefined, records }
    },
    records: '/records', key: 'id', field: '/SystemModstamp',
  },
  HubSpot: {
    call: { path: '/crm/v3/objects/contacts/search', json: { limit: 10, filterGroups: [] } },
    respond({ json }) {
      const part = cut(json.after, 10)
      const results = part.map((n) => ({ id: `${n}`, properties: { lastmodifieddate: changed(n) }, updatedAt: changed(n) }))
      return { total: 47, results, paging: part.more ? { next: { after: `${part.end}` } } : undefined }
    },
    records: '/results', key: 'id', field: '/updatedAt',
  },
  'Google Drive': {
    call: { path: '/drive/v3/files' },
    respond({ query }) {
      const part = cut(offsetOf(query.pageToken), 20)
      return { kind: 'drive#fileList', nextPageToken: part.token, incompleteSearch: false, files: part.map((n) => ({ id: `f${n}`, modifiedTime: changed(n) })) }
    },
    records: '/files', key: 'id', field: '/modifiedTime',
  },
  Notion: {
    call: { path: '/v1/databases/d1/query', json: { page_size: 10 } },
    respond({ json: { start_cursor, page_size, ...others } }) {
      if (Object.keys(others).length > 0) return answer(400, { code: 'validation_error' })
      const part = cut(offsetOf(start_cursor), page_size)
      return { object: 'list', results: part.map((n) => ({ id: `p-${n}`, last_edited_time: changed(n) })), next_cursor: part.token ?? null, has_more: part.more }
    },
    records: '/results', key: 'id', field: '/last_edited_time',
  },
  Airtable: {
    call: { path: '/v0/app1/Tasks' },
    respond({ query }) {
      const part = cut(offsetOf(query.offset), 20)
      return { records: part.map((n) => ({ id: `rec${n}`, createdTime: created(n), fields: { Name: `${n}` } })), offset: part.token }
    },
    records: '/records', key: 'id',
  },
  'Microsoft Graph': {
    call: { path: '/v1.0/me/messages' },
    respond(request) {
      const since = /^lastModifiedDateTime ge (.*)/.exec(request.query.$filter ?? '')?.[1]
      const part = cut(request.query.$skip, 10, { since })
      const value = part.map((n) => ({ id: `m${n}`, lastModifiedDateTime: changed(n) }))
      return { '@odata.context': 'https://example.com/$metadata', value, '@odata.nextLink': part.more ? urlTo(request, { $skip: part.end }) : undefined }
    },
    records: '/value', key: 'id', field: '/lastModifiedDateTime', param: '$filter',
  },
  'Shopify GraphQL': {
    call: { path: '/admin/api/graphql.json', json: { query: '{ orders(first: 10, query: "tag:(a)") { edges { node { id updatedAt } } } }' } },
    respond({ json: { query, variables } }) {
      const name = /^query\(\$(\w+): String\).*after: \$\1\b/.exec(query)?.[1]
      const part = cut(offsetOf(variables?.[name]), 10)
      const pageInfo = query.includes('pageInfo') ? { hasNextPage: part.more, endCursor: tokenOf(part.end) } : undefined
      return { data: { orders: { edges: part.map((n) => ({ node: { id: `gid://${n}`, updatedAt: changed(n) } })), pageInfo } } }
    },
    records: '/data/orders/edges/*/node', key: 'id', field: '/updatedAt',
  },
  Linear: {
    call: { path: '/graphql', json: { query: 'query Issues($c: String) { issues(first: 10, after: $c) { nodes { id } pageInfo { hasNextPage endCursor } } }' } },
    respond({ json }) {
      const part = cut(offsetOf(json.variables?.c), 10)
      return { data: { issues: { nodes: part.map((n) => ({ id: `i${n}` })), pageInfo: { hasNextPage: part.more, endCursor: tokenOf(part.end) } } } }
    },
    records: '/data/issues/nodes', key: 'id',
  },
  WordPress: {
    call: { path: '/wp-json/wp/v2/posts' },
    respond({ query }) {
      const part = page(query.page, 10, { since: query.modified_after && `${query.modified_after}Z` })
      if (part.start >= part.total) return answer(400, { code: 'rest_post_invalid_page_number' })
      const posts = part.map((n) => ({ id: n, date: created(n).slice(0, -1), modified: changed(n).slice(0, -1) }))
      return answer(200, posts, { 'x-wp-total': part.total, 'x-wp-totalpages': part.pages })
    },
    records: '/', key: 'id', field: '/modified', param: 'modified_after',
  },
  'Django REST framework': {
    call: { path: '/api/orders/' },
    respond(request) {
      const part = cut(request.query.offset, 20, { since: request.query.updated_at__gte })
      return { count: part.total, next: part.more ? urlTo(request, { offset: part.end }) : null, previous: null, results: part.map(stamped) }
    },
    records: '/results', ...usual, param: 'updated_at__gte',
  },
  'Spring Data': {
    call: { path: '/api/customers' },
    respond({ query }) {
      const number = Number(query.page ?? 0)
      const part = page(number + 1, 20)
      const content = part.map((n) => ({ customerId: n, addressId: 100 + n }))
      return { content, pageable: { pageNumber: number, pageSize: 20, offset: part.start }, totalPages: 3, totalElements: 47, last: !part.more, number }
    },
    records: '/content', key: 'customer_id',
  },
  Elasticsearch: {
    call: { path: '/logs/_search', json: { size: 10, query: { match_all: {} } } },
    respond({ json: { from, size, query, ...others } }) {
      if (Object.keys(others).length > 0) return answer(400, { error: 'parsing_exception' })
      const hits = cut(from, size).map((n) => ({ _index: 'logs', _id: `d${n}`, _source: { message: 'hello' } }))
      return { took: 3, _shards: { total: 5 }, hits: { total: { value: 47, relation: 'eq' }, hits } }
    },
    records: '/hits/hits', key: '_id',
  },
  Reddit: {
    call: { path: '/r/data/new.json' },
    respond({ query }) {
      const part = cut(query.after?.slice(3), 25)
      const children = part.map((n) => ({ kind: 't3', data: { id: `a${n}`, created_utc: epoch(created(n)), edited: false } }))
      return { kind: 'Listing', data: { after: part.more ? `t3_${part.end}` : null, dist: 25, children, before: null } }
    },
    records: '/data/children', key: 'data_id',
  },
  'World Bank': {
    call: { path: '/v2/country', query: { format: 'json' } },
    respond: ({ query }) => [{ page: Number(query.page ?? 1), pages: 3, per_page: '20', total: 47 }, page(query.page, 20).map((n) => ({ id: `C${n}`, region: { id: 'X' } }))],
    records: '/1', key: 'id',
  },
  SCIM: {
    call: { path: '/scim/v2/Users' },
    respond({ query }) {
      const part = cut((query.startIndex ?? 1) - 1, 10)
      return { schemas: ['urn:list'], totalResults: 47, startIndex: part.start + 1, itemsPerPage: 10, Resources: part.map((n) => ({ id: `u${n}`, meta: { lastModified: changed(n) } })) }
    },
    records: '/Resources', key: 'id', field: '/meta/lastModified',
  },
  X: {
    call: { path: '/2/users/1/tweets' },
    respond({ query }) {
      const part = cut(offsetOf(query.pagination_token), 10)
      const users = part.map((n) => ({ id: `u${n}` }))
      return { data: part.map((n) => ({ id: `${n}`, text: 'hello' })), includes: { users }, meta: { result_count: 10, newest_id: '1', next_token: part.token } }
    },
    records: '/data', key: 'id',
  },
  Confluence: {
    call: { path: '/wiki/rest/api/content' },
    respond(request) {
      if (!request.path.startsWith('/wiki')) return answer(404, {})
      const part = cut(request.query.start, 25)
      const next = part.more ? linkTo(request, { start: part.end }).slice(5) : undefined
      return { results: part.map((n) => ({ id: `${n}` })), start: part.start, limit: 25, _links: { base: `http://${request.headers.host}/wiki`, next } }
    },
    records: '/results', key: 'id',
  },
  FHIR: {
    call: { path: '/fhir/Patient' },
    respond(request) {
      const part = cut(request.query._getpagesoffset, 20)
      const link = [{ relation: 'self', url: urlTo(request, {}) }]
      if (part.start > 0) link.push({ relation: 'previous', url: urlTo(request, { _getpagesoffset: part.start - 20 }) })
      if (part.more) link.push({ relation: 'next', url: urlTo(request, { _getpagesoffset: part.end }) })
      const entry = part.map((n) => ({ fullUrl: `urn:${n}`, resource: { id: `${n}`, meta: { lastUpdated: changed(n) } } }))
      return { resourceType: 'Bundle', id: 'b1', total: 47, link, entry }
    },
    records: '/entry', key: 'resource_id', field: '/resource/meta/lastUpdated',
  },
  Socrata: {
    call: { path: '/resource/abcd-1234.json', query: { $limit: 10 } },
    respond: ({ query }) => cut(query.$offset, 10).map((n) => ({ borough: 'Queens', amount: `${n}` })),
    records: '/', key: null,
  },
  Harvest: {
    call: { path: '/v2/time_entries', query: { updated_since: '2020-01-01T00:00:00Z' } },
    respond({ query }) {
      const number = Number(query.page ?? 1)
      const part = page(number, 20, { since: query.updated_since })
      return { time_entries: part.map(stamped), per_page: 20, total_pages: part.pages, total_entries: part.total, next_page: part.more ? number + 1 : null, page: number }
    },
    records: '/time_entries', ...usual, param: 'updated_since',
  },
  'Open-Meteo': {
    call: { path: '/v1/forecast' },
    respond: () => ({ latitude: 52.5, hourly_units: { time: 'iso8601' }, hourly: { time: cut(0, 47).map(created), temperature: cut(0, 47).map((n) => n) } }),
    records: { zip: { time: '/hourly/time', temperature: '/hourly/temperature' } }, key: 'time',
  },
  Firebase: {
    call: { path: '/users.json' },
    respond: () => Object.fromEntries(cut(0, 47).map((n) => [`-N${n}`, { name: 'Someone' }])),
    records: { path: '/', keyAs: 'id' }, key: 'id',
  },
}
