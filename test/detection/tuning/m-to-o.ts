// Model-labelled shapes on which the detector's rules were tuned. None is a recording.
import { answer } from '../../api'
import { changed, created, cut, epoch, offsetOf, page, urlTo } from '../simulate'

export default {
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
  Marketo: {
    call: { path: '/rest/v1/list/1/leads.json' },
    respond({ query }) {
      const part = cut(offsetOf(query.nextPageToken), 20)
      return {
        requestId: 'e4#1',
        success: true,
        nextPageToken: part.token,
        result: part.map((n) => ({ id: n, updatedAt: changed(n) })),
      }
    },
    records: '/result',
    key: 'id',
    field: '/updatedAt',
  },
  MediaWiki: {
    call: { path: '/w/api.php', query: { action: 'query', list: 'allpages', format: 'json' } },
    respond({ query }) {
      const part = cut(offsetOf(query.apcontinue), 10)
      return {
        batchcomplete: '',
        continue: part.more ? { apcontinue: part.token, continue: '-||' } : undefined,
        query: { allpages: part.map((n) => ({ pageid: n, ns: 0, title: `T${n}` })) },
      }
    },
    records: '/query/allpages',
    key: 'pageid',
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
  Okta: {
    call: { path: '/api/v1/users', query: { limit: 20 } },
    respond(request) {
      const part = cut(offsetOf(request.query.after), 20)
      const link = [
        `<${urlTo(request, {})}>; rel="self"`,
        ...(part.more ? [`<${urlTo(request, { after: part.token })}>; rel="next"`] : []),
      ]
      return answer(
        200,
        part.map((n) => ({
          id: `00u${n}`,
          statusChanged: created(n),
          lastUpdated: changed(n),
          passwordChanged: created(n),
        })),
        { link },
      )
    },
    records: '/',
    key: 'id',
    field: '/lastUpdated',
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
