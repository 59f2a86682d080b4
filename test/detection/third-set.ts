// Model-labelled shapes that were held out once, and then tuned on.
import { answer } from '../api'
import { changed, created, cut, epoch, linkTo, offsetOf, page, tokenOf, urlTo } from './simulate'

const stamped = (n) => ({ id: n, created_at: created(n), updated_at: changed(n) })
const usual = { key: 'id', field: '/updated_at' }
const xml = (text) => answer(200, `<?xml version="1.0"?>${text}`, { 'content-type': 'application/xml' })

export const thirdSet = {
  GitLab: {
    call: { path: '/api/v4/projects/1/merge_requests', query: { state: 'all' } },
    respond(request) {
      const number = Number(request.query.page ?? 1)
      const part = page(number, 20, { since: request.query.updated_after })
      const link = `<${urlTo(request, { page: 1 })}>; rel="first"${part.more ? `, <${urlTo(request, { page: number + 1 })}>; rel="next"` : ''}`
      const headers = { link, 'x-page': number, 'x-next-page': part.more ? number + 1 : '', 'x-total': part.total, 'x-total-pages': part.pages }
      return answer(200, part.map((n) => ({ ...stamped(n), iid: n, project_id: 1 })), headers)
    },
    records: '/', ...usual, param: 'updated_after',
  },
  Intercom: {
    call: { path: '/contacts' },
    respond({ query }) {
      const part = cut(offsetOf(query.starting_after), 10)
      const next = part.more ? { page: part.end / 10 + 1, starting_after: part.token } : undefined
      const data = part.map((n) => ({ type: 'contact', id: `c${n}`, external_id: null, updated_at: epoch(changed(n)) }))
      return { type: 'list', data, total_count: 47, pages: { type: 'pages', next, page: part.start / 10 + 1, per_page: 10, total_pages: 5 } }
    },
    records: '/data', ...usual,
  },
  PagerDuty: {
    call: { path: '/incidents' },
    respond({ query }) {
      const part = cut(query.offset, 25)
      const incidents = cut(query.offset, 25).map((n) => ({ ...stamped(n), id: `P${n}`, incident_number: n, last_status_change_at: changed(n) }))
      return { incidents: incidents.filter((each) => each.created_at >= (query.since ?? '')), limit: 25, offset: part.start, total: null, more: part.more }
    },
    records: '/incidents', ...usual,
  },
  Zoom: {
    call: { path: '/v2/users', query: { page_size: 10 } },
    respond({ query }) {
      const part = cut(offsetOf(query.next_page_token), 10)
      const users = part.map((n) => ({ id: `z${n}`, email: `${n}@example.com`, created_at: created(n), last_login_time: changed(n) }))
      return { page_count: 5, page_number: 1, page_size: 10, total_records: 47, next_page_token: part.token ?? '', users }
    },
    records: '/users', key: 'id',
  },
  Square: {
    call: { path: '/v2/orders/search', json: { location_ids: ['L1'], limit: 10 } },
    respond({ json }) {
      const part = cut(offsetOf(json.cursor), 10)
      return { orders: part.map((n) => ({ ...stamped(n), location_id: 'L1', line_items: [{ uid: 'a' }] })), cursor: part.token }
    },
    records: '/orders', ...usual,
  },
  Chargebee: {
    call: { path: '/api/v2/subscriptions' },
    respond({ query }) {
      const part = cut(query.offset ? JSON.parse(query.offset)[1] : 0, 10)
      const list = part.map((n) => ({ subscription: { id: `s${n}`, updated_at: epoch(changed(n)) }, customer: { id: `c${n % 30}` } }))
      return { list, next_offset: part.more ? `["1700000000000","${part.end}"]` : undefined }
    },
    records: '/list', key: 'subscription_id', field: '/subscription/updated_at',
  },
  Klaviyo: {
    call: { path: '/api/profiles' },
    respond(request) {
      if (Object.keys(request.query).some((name) => name !== 'page[cursor]')) return answer(400, { errors: [{ code: 'invalid' }] })
      const part = cut(offsetOf(request.query['page[cursor]']), 20)
      const data = part.map((n) => ({ type: 'profile', id: `01H${n}`, attributes: { created: created(n), updated: changed(n) }, links: { self: `/p/${n}` } }))
      return { data, links: { self: urlTo(request, {}), next: part.more ? urlTo(request, { 'page[cursor]': part.token }) : null, prev: null } }
    },
    records: '/data', key: 'id', field: '/attributes/updated',
  },
  Spotify: {
    call: { path: '/v1/search', query: { q: 'rain', type: 'track', offset: 20 } },
    respond(request) {
      const part = cut(request.query.offset, 20)
      const next = part.more ? urlTo(request, { offset: part.end }) : null
      return { tracks: { href: urlTo(request, {}), items: part.map((n) => ({ id: `t${n}`, album: { id: 'a' } })), limit: 20, next, offset: part.start, total: 47 } }
    },
    records: '/tracks/items', key: 'id',
  },
  TMDB: {
    call: { path: '/3/movie/popular', query: { language: 'en-US', page: 1 } },
    respond: ({ query }) => ({ page: Number(query.page ?? 1), results: page(query.page, 20).map((n) => ({ id: n, release_date: '2020-01-01' })), total_pages: 3, total_results: 47 }),
    records: '/results', key: 'id',
  },
  'Stack Exchange': {
    call: { path: '/2.3/questions', query: { site: 'stackoverflow' } },
    respond({ query }) {
      const part = page(query.page, 30)
      const items = part.map((n) => ({ question_id: n, owner: { user_id: n }, creation_date: epoch(created(n)), last_activity_date: epoch(changed(n)), last_edit_date: n % 3 ? undefined : epoch(changed(n)) }))
      return { items, has_more: part.more, quota_max: 300, quota_remaining: 290 }
    },
    records: '/items', key: 'question_id', field: '/last_activity_date',
  },
  Cloudflare: {
    call: { path: '/client/v4/zones' },
    respond({ query }) {
      const result = page(query.page, 20).map((n) => ({ id: `z${n}`, name: `${n}.example.com`, created_on: created(n), modified_on: changed(n) }))
      return { result, result_info: { page: Number(query.page ?? 1), per_page: 20, total_pages: 3, count: result.length, total_count: 47 }, success: true, errors: [], messages: [] }
    },
    records: '/result', key: 'id', field: '/modified_on',
  },
  OpenAI: {
    call: { path: '/v1/batches' },
    respond({ query }) {
      const part = cut(query.after?.slice(6), 20)
      const data = part.map((n) => ({ id: `batch_${n}`, object: 'batch', created_at: epoch(created(n)) }))
      return { object: 'list', data, first_id: data[0]?.id, last_id: data.at(-1)?.id, has_more: part.more }
    },
    records: '/data', key: 'id',
  },
  'Amazon S3': {
    call: { path: '/bucket', query: { 'list-type': 2 } },
    respond({ query }) {
      const part = cut(offsetOf(query['continuation-token']), 20)
      const contents = part.map((n) => `<Contents><Key>file-${n}</Key><LastModified>${changed(n)}</LastModified><Size>5</Size></Contents>`)
      const next = part.more ? `<NextContinuationToken>${part.token}</NextContinuationToken>` : ''
      return xml(`<ListBucketResult xmlns="urn:s3"><Name>bucket</Name><IsTruncated>${part.more}</IsTruncated>${next}${contents.join('')}</ListBucketResult>`)
    },
    records: '/ListBucketResult/Contents', key: 'key', field: '/LastModified',
  },
  arXiv: {
    call: { path: '/api/query', query: { search_query: 'all:electron' } },
    respond({ query }) {
      const part = cut(query.start, 10)
      const entries = part.map((n) => `<entry><id>urn:${n}</id><updated>${changed(n)}</updated><published>${created(n)}</published></entry>`)
      const counts = `<os:totalResults>47</os:totalResults><os:startIndex>${part.start}</os:startIndex><os:itemsPerPage>10</os:itemsPerPage>`
      return xml(`<feed xmlns="urn:atom" xmlns:os="urn:os"><link href="urn:self" rel="self"/><id>urn:feed</id>${counts}${entries.join('')}</feed>`)
    },
    records: '/feed/entry', key: 'id', field: '/updated',
  },
  Solr: {
    call: { path: '/solr/books/select', query: { q: '*:*' } },
    respond({ query }) {
      const part = cut(query.start, 10)
      return { responseHeader: { status: 0, QTime: 1, params: query }, response: { numFound: 47, start: part.start, docs: part.map((n) => ({ id: `b${n}`, cat: ['book'] })) } }
    },
    records: '/response/docs', key: 'id',
  },
  'Zoho CRM': {
    call: { path: '/crm/v2/Leads' },
    respond({ query }) {
      const part = page(query.page, 20)
      if (part.start >= 47) return answer(204)
      const data = part.map((n) => ({ id: `${n}`, Owner: { id: '1' }, Modified_Time: changed(n).replace('Z', '+05:30'), Modified_By: { id: '1' } }))
      return { data, info: { per_page: 20, count: data.length, page: Number(query.page ?? 1), more_records: part.more } }
    },
    records: '/data', key: 'id', field: '/Modified_Time',
  },
  Magento: {
    call: { path: '/rest/V1/orders', query: { 'searchCriteria[pageSize]': 20 } },
    respond({ query }) {
      const number = query['searchCriteria[currentPage]']
      const items = page(Math.min(number ?? 1, 3), 20).map((n) => ({ entity_id: n, increment_id: `0000${n}`, updated_at: changed(n).replace('T', ' ').slice(0, -1) }))
      return { items, search_criteria: { filter_groups: [], page_size: 20, current_page: number && Number(number) }, total_count: 47 }
    },
    records: '/items', key: 'entity_id', field: '/updated_at',
  },
  Contentful: {
    call: { path: '/spaces/s1/entries', query: { limit: 10 } },
    respond({ query }) {
      const part = cut(query.skip, 10, { since: query['sys.updatedAt[gte]'] })
      const items = part.map((n) => ({ sys: { id: `e${n}`, createdAt: created(n), updatedAt: changed(n) }, fields: { title: 'Hello' } }))
      return { sys: { type: 'Array' }, total: part.total, skip: part.start, limit: 10, items, includes: { Asset: [{ sys: { id: 'a1' } }, { sys: { id: 'a2' } }] } }
    },
    records: '/items', key: 'sys_id', field: '/sys/updatedAt', param: 'sys.updatedAt[gte]',
  },
  Webex: {
    call: { path: '/v1/rooms', query: { max: 20 } },
    respond(request) {
      const part = cut(offsetOf(request.query.cursor), 20)
      const headers = part.more ? { link: `<${linkTo(request, { cursor: tokenOf(part.end) })}>; rel="next"` } : {}
      return answer(200, { items: part.map((n) => ({ id: `r${n}`, created: created(n), creatorId: 'u1' })) }, headers)
    },
    records: '/items', key: 'id',
  },
  Trello: {
    call: { path: '/1/boards/b1/cards' },
    respond: () => cut(0, 47).map((n) => ({ id: `c${n}`, idBoard: 'b1', idShort: n, dateLastActivity: changed(n), labels: [] })),
    records: '/', key: 'id', field: '/dateLastActivity',
  },
}
