// Model-labelled shapes on which the detector's rules were tuned. None is a recording.
import { answer } from '../../api'
import { changed, created, cut, epoch, millis, offsetOf, page, tokenOf, urlTo, usual } from '../simulate'

export default {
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
  Klaviyo: {
    call: { path: '/api/profiles' },
    respond(request) {
      if (Object.keys(request.query).some((name) => name !== 'page[cursor]'))
        return answer(400, { errors: [{ code: 'invalid' }] })
      const part = cut(offsetOf(request.query['page[cursor]']), 20)
      const data = part.map((n) => ({
        type: 'profile',
        id: `01H${n}`,
        attributes: { created: created(n), updated: changed(n) },
        links: { self: `/p/${n}` },
      }))
      return {
        data,
        links: {
          self: urlTo(request, {}),
          next: part.more ? urlTo(request, { 'page[cursor]': part.token }) : null,
          prev: null,
        },
      }
    },
    records: '/data',
    key: 'id',
    field: '/attributes/updated',
  },
  Kubernetes: {
    call: { path: '/api/v1/pods', query: { limit: 10 } },
    respond({ query }) {
      const part = cut(offsetOf(query.continue), 10)
      const items = part.map((n) => ({
        metadata: { name: `pod-${n}`, uid: `u${n}`, creationTimestamp: created(n) },
        spec: { nodeName: 'a' },
      }))
      return {
        kind: 'PodList',
        metadata: {
          resourceVersion: '99',
          continue: part.token,
          remainingItemCount: part.more ? 47 - part.end : undefined,
        },
        items,
      }
    },
    records: '/items',
    key: 'metadata_uid',
  },
  'Last.fm': {
    call: { path: '/2.0/', query: { method: 'user.gettopartists', format: 'json' } },
    respond({ query }) {
      const artist = page(query.page, 20).map((n) => ({
        name: `Band ${n}`,
        mbid: n % 3 ? `m${n}` : '',
        playcount: '5',
      }))
      return {
        topartists: {
          artist,
          '@attr': { user: 'a', totalPages: '3', page: query.page ?? '1', perPage: '20', total: '47' },
        },
      }
    },
    records: '/topartists/artist',
    key: 'name',
  },
  Linear: {
    call: {
      path: '/graphql',
      json: {
        query:
          'query Issues($c: String) { issues(first: 10, after: $c) { nodes { id } pageInfo { hasNextPage endCursor } } }',
      },
    },
    respond({ json }) {
      const part = cut(offsetOf(json.variables?.c), 10)
      return {
        data: {
          issues: {
            nodes: part.map((n) => ({ id: `i${n}` })),
            pageInfo: { hasNextPage: part.more, endCursor: tokenOf(part.end) },
          },
        },
      }
    },
    records: '/data/issues/nodes',
    key: 'id',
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
}
