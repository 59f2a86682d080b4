// Model-labelled shapes that were written after the detector's rules. Do not tune the rules on them.
import { answer } from '../../api'
import { changed, created, cut, linkTo, numberOf, offsetOf, page, stamped, urlTo, usual } from '../simulate'

export default {
  Recurly: {
    call: { path: '/accounts' },
    respond(request) {
      const part = cut(offsetOf(request.query.cursor), 20)
      return {
        object: 'list',
        has_more: part.more,
        next: part.more ? linkTo(request, { cursor: part.token }) : null,
        data: part.map(stamped),
      }
    },
    records: '/data',
    ...usual,
  },
  Sentry: {
    call: { path: '/api/0/projects/a/b/events/' },
    respond(request) {
      const part = cut(request.query.cursor?.split(':')[1], 20)
      const link = `<${urlTo(request, { cursor: '0:0:1' })}>; rel="previous"; results="false", <${urlTo(request, { cursor: `0:${part.end}:0` })}>; rel="next"; results="${part.more}"`
      return answer(
        200,
        part.map((n) => ({ id: `e${n}`, eventID: `e${n}`, dateCreated: created(n) })),
        { link },
      )
    },
    records: '/',
    key: 'id',
  },
  Smartsheet: {
    call: { path: '/2.0/sheets' },
    respond({ query }) {
      const part = page(Math.min(numberOf(query), 3), 20, { since: query.modifiedSince })
      return {
        pageNumber: part.start / 20 + 1,
        pageSize: 20,
        totalPages: part.pages,
        totalCount: part.total,
        data: part.map((n) => ({ id: n, modifiedAt: changed(n) })),
      }
    },
    records: '/data',
    key: 'id',
    field: '/modifiedAt',
    param: 'modifiedSince',
  },
  Strapi: {
    call: { path: '/api/articles' },
    respond({ query }) {
      const number = numberOf(query, 'pagination[page]')
      const data = page(number, 25).map((n) => ({ id: n, attributes: { updatedAt: changed(n) } }))
      return { data, meta: { pagination: { page: number, pageSize: 25, pageCount: 2, total: 47 } } }
    },
    records: '/data',
    key: 'id',
    field: '/attributes/updatedAt',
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
}
