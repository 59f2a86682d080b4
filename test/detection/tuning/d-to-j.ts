// Model-labelled shapes on which the detector's rules were tuned. None is a recording.
import { answer } from '../../api'
import { changed, created, cut, epoch, offsetOf, page, stamped, urlTo, usual } from '../simulate'

export default {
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
  FHIR: {
    call: { path: '/fhir/Patient' },
    respond(request) {
      const part = cut(request.query._getpagesoffset, 20)
      const link = [{ relation: 'self', url: urlTo(request, {}) }]
      if (part.start > 0) link.push({ relation: 'previous', url: urlTo(request, { _getpagesoffset: part.start - 20 }) })
      if (part.more) link.push({ relation: 'next', url: urlTo(request, { _getpagesoffset: part.end }) })
      const entry = part.map((n) => ({
        fullUrl: `urn:${n}`,
        resource: { id: `${n}`, meta: { lastUpdated: changed(n) } },
      }))
      return { resourceType: 'Bundle', id: 'b1', total: 47, link, entry }
    },
    records: '/entry',
    key: 'resource_id',
    field: '/resource/meta/lastUpdated',
  },
  Firebase: {
    call: { path: '/users.json' },
    respond: () => Object.fromEntries(cut(0, 47).map((n) => [`-N${n}`, { name: 'Someone' }])),
    records: { path: '/', keyAs: 'id' },
    key: 'id',
  },
  GitHub: {
    call: { path: '/repos/a/b/issues', query: { per_page: 10, page: 3 } },
    respond(request) {
      const { page: number = 1, per_page, since } = request.query
      const part = page(number, per_page, { since })
      const link = part.more
        ? `<${urlTo(request, { page: Number(number) + 1 })}>; rel="next"`
        : `<${urlTo(request, { page: 1 })}>; rel="first"`
      return answer(
        200,
        part.map((n) => ({ ...stamped(n), number: n, user: { id: 7 }, labels: [] })),
        { link },
      )
    },
    records: '/',
    ...usual,
    param: 'since',
  },
  GitLab: {
    call: { path: '/api/v4/projects/1/merge_requests', query: { state: 'all' } },
    respond(request) {
      const number = Number(request.query.page ?? 1)
      const part = page(number, 20, { since: request.query.updated_after })
      const link = `<${urlTo(request, { page: 1 })}>; rel="first"${part.more ? `, <${urlTo(request, { page: number + 1 })}>; rel="next"` : ''}`
      const headers = {
        link,
        'x-page': number,
        'x-next-page': part.more ? number + 1 : '',
        'x-total': part.total,
        'x-total-pages': part.pages,
      }
      return answer(
        200,
        part.map((n) => ({ ...stamped(n), iid: n, project_id: 1 })),
        headers,
      )
    },
    records: '/',
    ...usual,
    param: 'updated_after',
  },
  'Google Drive': {
    call: { path: '/drive/v3/files' },
    respond({ query }) {
      const part = cut(offsetOf(query.pageToken), 20)
      return {
        kind: 'drive#fileList',
        nextPageToken: part.token,
        incompleteSearch: false,
        files: part.map((n) => ({ id: `f${n}`, modifiedTime: changed(n) })),
      }
    },
    records: '/files',
    key: 'id',
    field: '/modifiedTime',
  },
  Harvest: {
    call: { path: '/v2/time_entries', query: { updated_since: '2020-01-01T00:00:00Z' } },
    respond({ query }) {
      const number = Number(query.page ?? 1)
      const part = page(number, 20, { since: query.updated_since })
      return {
        time_entries: part.map(stamped),
        per_page: 20,
        total_pages: part.pages,
        total_entries: part.total,
        next_page: part.more ? number + 1 : null,
        page: number,
      }
    },
    records: '/time_entries',
    ...usual,
    param: 'updated_since',
  },
  HubSpot: {
    call: { path: '/crm/v3/objects/contacts/search', json: { limit: 10, filterGroups: [] } },
    respond({ json }) {
      const part = cut(json.after, 10)
      const results = part.map((n) => ({
        id: `${n}`,
        properties: { lastmodifieddate: changed(n) },
        updatedAt: changed(n),
      }))
      return { total: 47, results, paging: part.more ? { next: { after: `${part.end}` } } : undefined }
    },
    records: '/results',
    key: 'id',
    field: '/updatedAt',
  },
  Intercom: {
    call: { path: '/contacts' },
    respond({ query }) {
      const part = cut(offsetOf(query.starting_after), 10)
      const next = part.more ? { page: part.end / 10 + 1, starting_after: part.token } : undefined
      const data = part.map((n) => ({ type: 'contact', id: `c${n}`, external_id: null, updated_at: epoch(changed(n)) }))
      return {
        type: 'list',
        data,
        total_count: 47,
        pages: { type: 'pages', next, page: part.start / 10 + 1, per_page: 10, total_pages: 5 },
      }
    },
    records: '/data',
    ...usual,
  },
  Jira: {
    call: { path: '/rest/api/2/search', query: { jql: 'project = A', maxResults: 10 } },
    respond({ query }) {
      const part = cut(query.startAt, 10)
      const issues = part.map((n) => ({
        id: `${n}`,
        key: `A-${n}`,
        fields: { updated: changed(n), statuscategorychangedate: created(n) },
      }))
      return { expand: 'names', startAt: part.start, maxResults: 10, total: part.total, issues }
    },
    records: '/issues',
    key: 'id',
    field: '/fields/updated',
  },
}
