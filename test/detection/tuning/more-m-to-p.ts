// Model-labelled shapes on which the detector's rules were tuned. None is a recording.
import { answer } from '../../api'
import { changed, created, cut, epoch, offsetOf, page, tokenOf, urlTo, usual } from '../simulate'

export default {
  Mailgun: {
    call: { path: '/v3/example.com/events', query: { limit: 10 } },
    respond({ path, headers }) {
      const part = cut(offsetOf(path.split('/')[4]), 10)
      const at = (offset) => `http://${headers.host}/v3/example.com/events/${tokenOf(offset)}`
      const items = part.map((n) => ({ event: 'delivered', id: `ev${n}`, timestamp: epoch(created(n)) + 0.5 }))
      return {
        items,
        paging: {
          previous: at(Math.max(0, part.start - 10)),
          first: at(0),
          last: at(40),
          next: at(Math.min(part.end, 47)),
        },
      }
    },
    records: '/items',
    key: 'id',
  },
  Mastodon: {
    call: { path: '/api/v1/timelines/home' },
    respond(request) {
      const ids = cut(0, 47)
        .map((n) => 48 - n)
        .filter((n) => n < (request.query.max_id ?? 99))
        .slice(0, 20)
      const link = `<${urlTo(request, { max_id: ids.at(-1) })}>; rel="next", <${urlTo(request, { min_id: ids[0] })}>; rel="prev"`
      const statuses = ids.map((n) => ({
        id: `${n}`,
        created_at: created(n),
        edited_at: n % 9 ? null : changed(n),
        uri: `https://example.com/statuses/${n}`,
        account: { id: '1' },
      }))
      return answer(200, statuses, ids.length > 0 ? { link } : {})
    },
    records: '/',
    key: 'id',
  },
  'monday.com': {
    call: { path: '/v2', json: { query: 'query { boards(limit: 10, page: 1) { id name updated_at } }' } },
    respond({ json: { query, variables } }) {
      const [, variable, number] = /page:\s*(?:\$(\w+)|(\d+))/.exec(query) ?? []
      const boards = page(variables?.[variable] ?? number, 10).map((n) => ({
        id: `${n}`,
        name: 'Board',
        updated_at: changed(n),
      }))
      return { data: { boards }, account_id: 1234567 }
    },
    records: '/data/boards',
    ...usual,
  },
  NetSuite: {
    call: { path: '/services/rest/record/v1/customer', query: { limit: 10 } },
    respond(request) {
      const part = cut(request.query.offset, 10)
      const onward = [
        { rel: 'next', href: urlTo(request, { offset: part.end }) },
        { rel: 'last', href: urlTo(request, { offset: 40 }) },
      ]
      const items = part.map((n) => ({
        links: [{ rel: 'self', href: `https://example.com/customer/${n}` }],
        id: `${n}`,
      }))
      return {
        links: [...(part.more ? onward : []), { rel: 'self', href: urlTo(request, {}) }],
        count: items.length,
        hasMore: part.more,
        items,
        offset: part.start,
        totalResults: 47,
      }
    },
    records: '/items',
    key: 'id',
  },
  NVD: {
    call: { path: '/rest/json/cves/2.0', query: { resultsPerPage: 10 } },
    respond({ query: { resultsPerPage, startIndex, ...others } }) {
      if (Object.keys(others).length > 0) return answer(404)
      const part = cut(startIndex, 10)
      const vulnerabilities = part.map((n) => ({
        cve: {
          id: `CVE-2024-${n}`,
          sourceIdentifier: 'cve@example.com',
          published: created(n).replace('Z', '.000'),
          lastModified: changed(n).replace('Z', '.000'),
        },
      }))
      return {
        resultsPerPage: 10,
        startIndex: part.start,
        totalResults: 47,
        format: 'NVD_CVE',
        version: '2.0',
        timestamp: '2024-07-01T10:00:00.000',
        vulnerabilities,
      }
    },
    records: '/vulnerabilities',
    key: 'cve_id',
    field: '/cve/lastModified',
  },
  OpenAlex: {
    call: { path: '/works' },
    respond({ query: { page: number = 1, ...others } }) {
      if (Object.keys(others).length > 0) return answer(403, { error: 'Invalid query parameters error.' })
      const results = page(number, 25).map((n) => ({
        id: `https://example.com/W${n}`,
        doi: n % 5 ? `10.1/${n}` : null,
        updated_date: changed(n).replace('Z', '.123456'),
        created_date: created(n).slice(0, 10),
      }))
      return {
        meta: { count: 47, db_response_time_ms: 31, page: Number(number), per_page: 25, groups_count: null },
        results,
        group_by: [],
      }
    },
    records: '/results',
    key: 'id',
    field: '/updated_date',
  },
  Postmark: {
    call: { path: '/messages/outbound', query: { count: 10, offset: 0 } },
    respond({ query }) {
      if (query.offset === undefined) return answer(422, { ErrorCode: 700, Message: "Parameter 'offset' is required" })
      return {
        TotalCount: 47,
        Messages: cut(query.offset, 10).map((n) => ({
          Tag: 'Invoice',
          MessageID: `m-${n}`,
          Recipients: [],
          ReceivedAt: created(n),
        })),
      }
    },
    records: '/Messages',
    key: 'message_id',
  },
}
