// Model-labelled shapes on which the detector's rules were tuned. None is a recording.
import { answer } from '../../api'
import { changed, created, cut, epoch, offsetOf, page, tokenOf, urlTo } from '../simulate'

export default {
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
  Magento: {
    call: { path: '/rest/V1/orders', query: { 'searchCriteria[pageSize]': 20 } },
    respond({ query }) {
      const number = query['searchCriteria[currentPage]']
      const items = page(Math.min(number ?? 1, 3), 20).map((n) => ({
        entity_id: n,
        increment_id: `0000${n}`,
        updated_at: changed(n).replace('T', ' ').slice(0, -1),
      }))
      return {
        items,
        search_criteria: { filter_groups: [], page_size: 20, current_page: number && Number(number) },
        total_count: 47,
      }
    },
    records: '/items',
    key: 'entity_id',
    field: '/updated_at',
  },
  Mailchimp: {
    call: { path: '/3.0/lists/l1/members' },
    respond({ query }) {
      const part = cut(query.offset, 10, { since: query.since_last_changed })
      const members = part.map((n) => ({
        id: `m${n}`,
        email_address: `${n}@example.com`,
        last_changed: changed(n).replace('Z', '+00:00'),
        list_id: 'l1',
      }))
      return {
        members,
        list_id: 'l1',
        total_items: part.total,
        _links: [
          { rel: 'self', href: 'https://example.com/a' },
          { rel: 'parent', href: 'https://example.com' },
        ],
      }
    },
    records: '/members',
    key: 'id',
    field: '/last_changed',
    param: 'since_last_changed',
  },
  'Microsoft Graph': {
    call: { path: '/v1.0/me/messages' },
    respond(request) {
      const since = /^lastModifiedDateTime ge (.*)/.exec(request.query.$filter ?? '')?.[1]
      const part = cut(request.query.$skip, 10, { since })
      const value = part.map((n) => ({ id: `m${n}`, lastModifiedDateTime: changed(n) }))
      return {
        '@odata.context': 'https://example.com/$metadata',
        value,
        '@odata.nextLink': part.more ? urlTo(request, { $skip: part.end }) : undefined,
      }
    },
    records: '/value',
    key: 'id',
    field: '/lastModifiedDateTime',
    param: '$filter',
  },
  Notion: {
    call: { path: '/v1/databases/d1/query', json: { page_size: 10 } },
    respond({ json: { start_cursor, page_size, ...others } }) {
      if (Object.keys(others).length > 0) return answer(400, { code: 'validation_error' })
      const part = cut(offsetOf(start_cursor), page_size)
      return {
        object: 'list',
        results: part.map((n) => ({ id: `p-${n}`, last_edited_time: changed(n) })),
        next_cursor: part.token ?? null,
        has_more: part.more,
      }
    },
    records: '/results',
    key: 'id',
    field: '/last_edited_time',
  },
  'Open-Meteo': {
    call: { path: '/v1/forecast' },
    respond: () => ({
      latitude: 52.5,
      hourly_units: { time: 'iso8601' },
      hourly: { time: cut(0, 47).map(created), temperature: cut(0, 47).map((n) => n) },
    }),
    records: { zip: { time: '/hourly/time', temperature: '/hourly/temperature' } },
    key: 'time',
  },
  OpenAI: {
    call: { path: '/v1/batches' },
    respond({ query }) {
      const part = cut(query.after?.slice(6), 20)
      const data = part.map((n) => ({ id: `batch_${n}`, object: 'batch', created_at: epoch(created(n)) }))
      return { object: 'list', data, first_id: data[0]?.id, last_id: data.at(-1)?.id, has_more: part.more }
    },
    records: '/data',
    key: 'id',
  },
}
