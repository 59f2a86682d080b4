// Model-labelled shapes on which the detector's rules were tuned. None is a recording.
import { answer } from '../../api'
import { changed, created, cut, numberOf, offsetOf, page, stamped, tokenOf, urlTo, usual } from '../simulate'

export default {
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
}
