// Model-labelled shapes on which the detector's rules were tuned. None is a recording.
import { answer } from '../../api'
import { changed, created, cut, linkTo, offsetOf, stamped, usual } from '../simulate'

export default {
  ActiveCampaign: {
    call: { path: '/api/3/contacts' },
    respond({ query }) {
      const part = cut(query.offset, 20, { since: query['filters[updated_after]'] })
      const contacts = part.map((n) => ({
        cdate: created(n),
        email: `${n}@example.com`,
        udate: changed(n),
        hash: `h${n}`,
        id: `${n}`,
      }))
      return {
        scoreValues: [],
        contacts,
        meta: { total: `${part.total}`, page_input: { limit: 20, offset: part.start } },
      }
    },
    records: '/contacts',
    key: 'id',
    field: '/udate',
    param: 'filters[updated_after]',
  },
  'Amazon DynamoDB': {
    call: {
      path: '/',
      headers: { 'X-Amz-Target': 'DynamoDB_20120810.Scan' },
      json: { TableName: 'Orders', Limit: 10 },
    },
    respond({ json }) {
      const start = json.ExclusiveStartKey
      if (start !== undefined && !start?.id?.S) return answer(400, { __type: 'SerializationException' })
      const part = cut(start?.id.S.slice(1), 10)
      const Items = part.map((n) => ({ id: { S: `o${n}` }, amount: { N: '5' } }))
      return {
        Count: Items.length,
        Items,
        LastEvaluatedKey: part.more ? { id: { S: `o${part.end}` } } : undefined,
        ScannedCount: Items.length,
      }
    },
    records: '/Items',
    key: 'id_s',
  },
  'AWS Lambda': {
    call: { path: '/2015-03-31/functions/', query: { MaxItems: 10 } },
    respond({ query }) {
      const part = cut(offsetOf(query.Marker), 10)
      const Functions = part.map((n) => ({
        FunctionName: `f${n}`,
        FunctionArn: `arn:aws:lambda:us-east-1:1:function:f${n}`,
        RevisionId: `r${n}`,
        LastModified: changed(n).replace('Z', '.000+0000'),
      }))
      return { Functions, NextMarker: part.token ?? null }
    },
    records: '/Functions',
    key: 'function_arn',
    field: '/LastModified',
  },
  Bluesky: {
    call: { path: '/xrpc/app.bsky.feed.getAuthorFeed', query: { actor: 'a.example.com', limit: 10 } },
    respond({ query }) {
      const older = cut(0, 47)
        .map((n) => 48 - n)
        .filter((n) => !query.cursor || created(n) < query.cursor)
      const feed = older.slice(0, 10).map((n) => ({
        post: {
          uri: `at://did:plc:a/app.bsky.feed.post/${n}`,
          cid: `bafy${n}`,
          author: { did: 'did:plc:a' },
          indexedAt: created(n),
        },
      }))
      return { feed, cursor: older.length > 10 ? feed.at(-1).post.indexedAt : undefined }
    },
    records: '/feed',
    key: 'post_uri',
  },
  Brevo: {
    call: { path: '/v3/contacts', query: { limit: 10 } },
    respond({ query }) {
      const part = cut(query.offset, 10, { since: query.modifiedSince })
      return {
        contacts: part.map((n) => ({
          email: `${n}@example.com`,
          id: n,
          createdAt: created(n),
          modifiedAt: changed(n),
          listIds: [2],
        })),
        count: part.total,
      }
    },
    records: '/contacts',
    key: 'id',
    field: '/modifiedAt',
    param: 'modifiedSince',
  },
  Coinbase: {
    call: { path: '/v2/accounts' },
    respond(request) {
      const part = cut(request.query.starting_after?.slice(2), 25)
      const next = part.more ? `a-${part.end}` : null
      const pagination = {
        ending_before: null,
        starting_after: request.query.starting_after ?? null,
        next_starting_after: next,
        limit: 25,
        order: 'desc',
        previous_uri: null,
        next_uri: next && linkTo(request, { starting_after: next }),
      }
      return {
        pagination,
        data: part.map((n) => ({ ...stamped(n), id: `a-${n}`, resource_path: `/v2/accounts/a-${n}` })),
      }
    },
    records: '/data',
    ...usual,
  },
  Crossref: {
    call: { path: '/works', query: { query: 'graphene' } },
    respond({ query: { query, offset, rows = 20, ...others } }) {
      if (Object.keys(others).length > 0) return answer(400, { status: 'failed', 'message-type': 'validation-failure' })
      const part = cut(offset, rows)
      const items = part.map((n) => ({
        indexed: { 'date-time': changed(n) },
        DOI: `10.1000/${n}`,
        created: { 'date-time': created(n) },
        URL: `https://example.com/10.1000/${n}`,
      }))
      const message = {
        facets: {},
        'total-results': 47,
        items,
        'items-per-page': 20,
        query: { 'start-index': part.start, 'search-terms': query },
      }
      return { status: 'ok', 'message-type': 'work-list', 'message-version': '1.0.0', message }
    },
    records: '/message/items',
    key: 'doi',
    field: '/indexed/date-time',
  },
}
