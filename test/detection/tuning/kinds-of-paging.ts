// Model-labelled shapes, one for each rarer way of paging. The detector's rules were tuned on them.
import { answer } from '../../api'
import { created, cut, epoch, linkTo, offsetOf, page, stamped, usual, xml } from '../simulate'

const all = cut(0, 47).map((n) => n)
const newestFirst = all.toReversed()
const numberIn = (text, pattern) => pattern.exec(text)?.[1]
const idsAt = (records) => ({ records, key: 'id' })
const bare = (n) => ({ id: n })

export default {
  'a cursor that goes back in a header': {
    call: { path: '/dbs/a/colls/b/docs' },
    respond({ headers }) {
      const part = cut(offsetOf(headers['x-ms-continuation']), 10)
      const Documents = part.map((n) => ({ id: `d${n}`, _rid: `r${n}`, _ts: epoch(stamped(n).updated_at) }))
      return answer(200, { _rid: 'x', Documents, _count: 10 }, part.more ? { 'x-ms-continuation': part.token } : {})
    },
    ...idsAt('/Documents'),
    field: '/_ts',
  },
  'a range that goes back in a header': {
    call: { path: '/apps' },
    respond({ headers }) {
      const part = cut(numberIn(headers.range ?? '', /\](\d+)/), 10)
      return answer(
        part.more ? 206 : 200,
        part.map(stamped),
        part.more ? { 'next-range': `id ]${part.end}..; max=10` } : {},
      )
    },
    records: '/',
    ...usual,
  },
  'a range of rows in a header': {
    call: { path: '/rest/v1/films', headers: { Range: '0-9' } },
    respond({ headers }) {
      const [first, last] = headers.range.split('-').map(Number)
      return cut(first, last - first + 1).map(bare)
    },
    ...idsAt('/'),
  },
  'a cursor that ends with 0': {
    call: { path: '/followers/list.json' },
    respond({ query }) {
      const part = cut(Number(query.cursor ?? 0) % 1000, 20)
      return { users: part.map(bare), next_cursor: part.more ? 7_000_000 + part.end : 0, previous_cursor: 0 }
    },
    ...idsAt('/users'),
  },
  'a cursor named "end"': {
    call: { path: '/rooms/1/messages', query: { dir: 'b' } },
    respond({ query }) {
      const part = cut(offsetOf(query.from), 10)
      return {
        start: 't47429-4392820',
        end: part.token,
        chunk: part.map((n) => ({ event_id: `$e${n}`, room_id: '1' })),
      }
    },
    records: '/chunk',
    key: 'event_id',
  },
  'an inclusive id, going up': {
    call: { path: '/getUpdates' },
    respond: ({ query }) => ({
      ok: true,
      result: all
        .map((n) => ({ update_id: 9000 + n }))
        .filter(({ update_id }) => update_id >= (query.offset ?? 0))
        .slice(0, 10),
    }),
    records: '/result',
    key: 'update_id',
  },
  'an inclusive id, going down': {
    call: { path: '/statuses/timeline.json' },
    respond: ({ query }) =>
      newestFirst
        .map((n) => ({ id: `${500 + n}` }))
        .filter(({ id }) => Number(id) <= (query.max_id ?? 999))
        .slice(0, 20),
    ...idsAt('/'),
  },
  "the last record's time": {
    call: { path: '/blog/a/likes' },
    respond({ query }) {
      const posts = newestFirst.map((n) => ({ id: `p${n}`, liked_timestamp: epoch(created(n)) }))
      return { posts: posts.filter((post) => post.liked_timestamp < (query.before ?? Infinity)).slice(0, 20) }
    },
    ...idsAt('/posts'),
  },
  "the last record's time, under its own name": {
    call: { path: '/charges' },
    respond: ({ query }) => ({
      data: all
        .map((n) => ({ id: `c${n}`, created_at: created(n) }))
        .filter((each) => each.created_at > (query.created_after ?? ''))
        .slice(0, 10),
    }),
    ...idsAt('/data'),
  },
  "the last record's id, at an API that refuses other names": {
    call: { path: '/orders', query: { limit: 10 } },
    respond: ({ query: { limit, since_id, ...others } }) =>
      Object.keys(others).length > 0 ? answer(400, {}) : cut(since_id, limit).map(bare),
    ...idsAt('/'),
  },
  'the sort values of the last hit': {
    call: { path: '/logs/_search', json: { size: 10, sort: ['at', 'n'] } },
    respond: ({ json }) =>
      json.from
        ? answer(400, {})
        : { hits: { hits: cut(json.search_after?.[1], 10).map((n) => ({ _id: `h${n}`, sort: [5, n] })) } },
    records: '/hits/hits',
    key: '_id',
  },
  'an offset added to SQL, pasted from page three': {
    call: { path: '/sql', query: { q: 'SELECT * FROM parks ORDER BY id LIMIT 10 OFFSET 20' } },
    respond: ({ query }) => ({ rows: cut(numberIn(query.q, /OFFSET (\d+)/), 10).map(bare) }),
    ...idsAt('/rows'),
  },
  'an offset added to a text body': {
    call: { path: '/v4/games', body: 'fields name; limit 10;' },
    respond: ({ body }) => cut(numberIn(body, /offset (\d+);/), 10).map(bare),
    ...idsAt('/'),
  },
  'an offset added to GraphQL': {
    call: { path: '/graphql', json: { query: '{ swaps(first: 10) { id } }' } },
    respond: ({ json: { query } }) =>
      /offset|page/.test(query)
        ? { errors: [{ message: 'Unknown argument' }] }
        : { data: { swaps: cut(numberIn(query, /skip: (\d+)/), 10).map(bare) } },
    ...idsAt('/data/swaps'),
  },
  'a token added to GraphQL': {
    call: { path: '/graphql', json: { query: '{ listTodos(limit: 10) { items { id } nextToken } }' } },
    respond({ json: { query, variables } }) {
      const part = cut(offsetOf(variables?.[numberIn(query, /nextToken: \$(\w+)/)]), 10)
      return { data: { listTodos: { items: part.map(bare), nextToken: part.token ?? null } } }
    },
    ...idsAt('/data/listTodos/items'),
  },
  'a page number in an XML body': {
    call: { path: '/api', body: '<Get><Pagination><PageNumber>1</PageNumber></Pagination></Get>' },
    respond: ({ body }) =>
      xml(
        `<r><pages>5</pages>${page(numberIn(body, /Number>(\d+)/), 10)
          .map((n) => `<order id="${n}"/>`)
          .join('')}</r>`,
      ),
    ...idsAt('/r/order'),
  },
  'a page number in the path': {
    call: { path: '/posts/page/2' },
    respond: ({ path }) => page(path.split('/').at(-1), 10).map(bare),
    ...idsAt('/'),
  },
  'a relative link': {
    call: { path: '/odata/Customers' },
    respond(request) {
      const part = cut(request.query.$skiptoken, 20)
      const link = linkTo(request, { $skiptoken: part.end }).slice('/odata/'.length)
      return { value: part.map((n) => ({ CustomerID: `C${n}` })), '@odata.nextLink': part.more ? link : undefined }
    },
    records: '/value',
    key: 'customer_id',
  },
  'a total that counts only the page': {
    call: { path: '/alerts' },
    respond({ query }) {
      const data = cut(query.offset, 20).map(bare)
      return { data, total: data.length }
    },
    ...idsAt('/data'),
  },
  'JSON-RPC': {
    call: { path: '/rpc', json: { jsonrpc: '2.0', id: 1, method: 'read', params: { kwargs: { limit: 10 } } } },
    respond: ({ json }) => ({
      jsonrpc: '2.0',
      id: 1,
      result: { partners: cut(json.params.kwargs.offset, 10).map(bare) },
    }),
    ...idsAt('/result/partners'),
  },
}
