// Model-labelled shapes on which the detector's rules were tuned. None is a recording.
import { answer } from '../../api'
import { changed, created, cut, linkTo, offsetOf, page, tokenOf, urlTo } from '../simulate'

export default {
  TMDB: {
    call: { path: '/3/movie/popular', query: { language: 'en-US', page: 1 } },
    respond: ({ query }) => ({
      page: Number(query.page ?? 1),
      results: page(query.page, 20).map((n) => ({ id: n, release_date: '2020-01-01' })),
      total_pages: 3,
      total_results: 47,
    }),
    records: '/results',
    key: 'id',
  },
  Trello: {
    call: { path: '/1/boards/b1/cards' },
    respond: () =>
      cut(0, 47).map((n) => ({ id: `c${n}`, idBoard: 'b1', idShort: n, dateLastActivity: changed(n), labels: [] })),
    records: '/',
    key: 'id',
    field: '/dateLastActivity',
  },
  Twilio: {
    call: { path: '/2010-04-01/Accounts/AC1/Messages.json', query: { PageSize: 20 } },
    respond(request) {
      const part = cut(offsetOf(request.query.PageToken), 20)
      const messages = part.map((n) => ({
        sid: `SM${n}`,
        account_sid: 'AC1',
        date_updated: new Date(changed(n)).toUTCString().replace('GMT', '+0000'),
      }))
      const next = part.more ? linkTo(request, { Page: part.end / 20, PageToken: part.token }) : null
      return {
        first_page_uri: linkTo(request, { Page: 0 }),
        end: part.end - 1,
        messages,
        next_page_uri: next,
        page: part.start / 20,
        page_size: 20,
        start: part.start,
      }
    },
    records: '/messages',
    key: 'sid',
    field: '/date_updated',
  },
  Twitch: {
    call: { path: '/helix/videos', query: { user_id: 1 } },
    respond({ query }) {
      const part = cut(offsetOf(query.after), 20)
      return {
        data: part.map((n) => ({ id: `${n}`, user_id: '1', created_at: created(n) })),
        pagination: { cursor: part.token },
      }
    },
    records: '/data',
    key: 'id',
  },
  Typeform: {
    call: { path: '/forms' },
    respond: ({ query }) => ({
      total_items: 47,
      page_count: 5,
      items: page(query.page, 10).map((n) => ({ id: `f${n}`, last_updated_at: changed(n) })),
    }),
    records: '/items',
    key: 'id',
    field: '/last_updated_at',
  },
  Webex: {
    call: { path: '/v1/rooms', query: { max: 20 } },
    respond(request) {
      const part = cut(offsetOf(request.query.cursor), 20)
      const headers = part.more ? { link: `<${linkTo(request, { cursor: tokenOf(part.end) })}>; rel="next"` } : {}
      return answer(200, { items: part.map((n) => ({ id: `r${n}`, created: created(n), creatorId: 'u1' })) }, headers)
    },
    records: '/items',
    key: 'id',
  },
  WordPress: {
    call: { path: '/wp-json/wp/v2/posts' },
    respond({ query }) {
      const part = page(query.page, 10, { since: query.modified_after && `${query.modified_after}Z` })
      if (part.start >= part.total) return answer(400, { code: 'rest_post_invalid_page_number' })
      const posts = part.map((n) => ({ id: n, date: created(n).slice(0, -1), modified: changed(n).slice(0, -1) }))
      return answer(200, posts, { 'x-wp-total': part.total, 'x-wp-totalpages': part.pages })
    },
    records: '/',
    key: 'id',
    field: '/modified',
    param: 'modified_after',
  },
  'World Bank': {
    call: { path: '/v2/country', query: { format: 'json' } },
    respond: ({ query }) => [
      { page: Number(query.page ?? 1), pages: 3, per_page: '20', total: 47 },
      page(query.page, 20).map((n) => ({ id: `C${n}`, region: { id: 'X' } })),
    ],
    records: '/1',
    key: 'id',
  },
  X: {
    call: { path: '/2/users/1/tweets' },
    respond({ query }) {
      const part = cut(offsetOf(query.pagination_token), 10)
      const users = part.map((n) => ({ id: `u${n}` }))
      return {
        data: part.map((n) => ({ id: `${n}`, text: 'hello' })),
        includes: { users },
        meta: { result_count: 10, newest_id: '1', next_token: part.token },
      }
    },
    records: '/data',
    key: 'id',
  },
  Xero: {
    call: { path: '/api.xro/2.0/Invoices', query: { page: 2 } },
    respond({ query }) {
      const part = query.page ? page(query.page, 20) : cut(0, 47)
      const Invoices = part.map((n) => ({
        InvoiceID: `i${n}`,
        Contact: { ContactID: 'c1' },
        UpdatedDateUTC: `/Date(${Date.parse(changed(n))}+0000)/`,
      }))
      return { Id: 'r1', Status: 'OK', ProviderName: 'App', Invoices }
    },
    records: '/Invoices',
    key: 'invoice_id',
    field: '/UpdatedDateUTC',
  },
  Zendesk: {
    call: { path: '/api/v2/tickets.json', query: { 'page[size]': 10 } },
    respond(request) {
      const part = cut(offsetOf(request.query['page[after]']), 10)
      return {
        tickets: part.map((n) => ({
          id: n,
          url: `/t/${n}`,
          requester_id: 900 + n,
          created_at: created(n),
          updated_at: changed(n),
        })),
        meta: { has_more: part.more, after_cursor: tokenOf(part.end), before_cursor: tokenOf(part.start) },
        links: { prev: null, next: urlTo(request, { 'page[after]': tokenOf(part.end) }) },
      }
    },
    records: '/tickets',
    key: 'id',
    field: '/updated_at',
  },
  'Zoho CRM': {
    call: { path: '/crm/v2/Leads' },
    respond({ query }) {
      const part = page(query.page, 20)
      if (part.start >= 47) return answer(204)
      const data = part.map((n) => ({
        id: `${n}`,
        Owner: { id: '1' },
        Modified_Time: changed(n).replace('Z', '+05:30'),
        Modified_By: { id: '1' },
      }))
      return {
        data,
        info: { per_page: 20, count: data.length, page: Number(query.page ?? 1), more_records: part.more },
      }
    },
    records: '/data',
    key: 'id',
    field: '/Modified_Time',
  },
  Zoom: {
    call: { path: '/v2/users', query: { page_size: 10 } },
    respond({ query }) {
      const part = cut(offsetOf(query.next_page_token), 10)
      const users = part.map((n) => ({
        id: `z${n}`,
        email: `${n}@example.com`,
        created_at: created(n),
        last_login_time: changed(n),
      }))
      return {
        page_count: 5,
        page_number: 1,
        page_size: 10,
        total_records: 47,
        next_page_token: part.token ?? '',
        users,
      }
    },
    records: '/users',
    key: 'id',
  },
}
