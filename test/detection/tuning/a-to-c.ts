// Model-labelled shapes on which the detector's rules were tuned. None is a recording.
import { answer } from '../../api'
import { changed, created, cut, epoch, linkTo, offsetOf, page, urlTo, xml } from '../simulate'

export default {
  Airtable: {
    call: { path: '/v0/app1/Tasks' },
    respond({ query }) {
      const part = cut(offsetOf(query.offset), 20)
      return {
        records: part.map((n) => ({ id: `rec${n}`, createdTime: created(n), fields: { Name: `${n}` } })),
        offset: part.token,
      }
    },
    records: '/records',
    key: 'id',
  },
  Algolia: {
    call: { path: '/1/indexes/products/query', json: { query: '', hitsPerPage: 20 } },
    respond({ json }) {
      const number = json.page ?? 0
      return {
        hits: page(number + 1, 20).map((n) => ({ objectID: `${n}`, name: 'Lamp' })),
        nbHits: 47,
        page: number,
        nbPages: 3,
        hitsPerPage: 20,
        processingTimeMS: 1,
      }
    },
    records: '/hits',
    key: 'object_id',
  },
  'Amazon Cognito': {
    call: {
      path: '/',
      headers: { 'X-Amz-Target': 'AWSCognitoIdentityProviderService.ListUsers' },
      json: { UserPoolId: 'p1', Limit: 10 },
    },
    respond({ json }) {
      const part = cut(offsetOf(json.PaginationToken), 10)
      return {
        Users: part.map((n) => ({
          Username: `user${n}`,
          Attributes: [],
          UserLastModifiedDate: epoch(changed(n)) + 0.125,
        })),
        PaginationToken: part.token,
      }
    },
    records: '/Users',
    key: 'username',
    field: '/UserLastModifiedDate',
  },
  'Amazon S3': {
    call: { path: '/bucket', query: { 'list-type': 2 } },
    respond({ query }) {
      const part = cut(offsetOf(query['continuation-token']), 20)
      const contents = part.map(
        (n) => `<Contents><Key>file-${n}</Key><LastModified>${changed(n)}</LastModified><Size>5</Size></Contents>`,
      )
      const next = part.more ? `<NextContinuationToken>${part.token}</NextContinuationToken>` : ''
      return xml(
        `<ListBucketResult xmlns="urn:s3"><Name>bucket</Name><IsTruncated>${part.more}</IsTruncated>${next}${contents.join('')}</ListBucketResult>`,
      )
    },
    records: '/ListBucketResult/Contents',
    key: 'key',
    field: '/LastModified',
  },
  ArcGIS: {
    call: { path: '/rest/services/Parks/FeatureServer/0/query', query: { where: '1=1', f: 'json' } },
    respond({ query }) {
      const part = cut(query.resultOffset, 20)
      const fields = [
        { name: 'OBJECTID', type: 'esriFieldTypeOID' },
        { name: 'NAME', type: 'esriFieldTypeString' },
      ]
      return {
        objectIdFieldName: 'OBJECTID',
        fields,
        features: part.map((n) => ({ attributes: { OBJECTID: n, NAME: 'Park' } })),
        exceededTransferLimit: part.more || undefined,
      }
    },
    records: '/features',
    key: 'attributes_objectid',
  },
  arXiv: {
    call: { path: '/api/query', query: { search_query: 'all:electron' } },
    respond({ query }) {
      const part = cut(query.start, 10)
      const entries = part.map(
        (n) => `<entry><id>urn:${n}</id><updated>${changed(n)}</updated><published>${created(n)}</published></entry>`,
      )
      const counts = `<os:totalResults>47</os:totalResults><os:startIndex>${part.start}</os:startIndex><os:itemsPerPage>10</os:itemsPerPage>`
      return xml(
        `<feed xmlns="urn:atom" xmlns:os="urn:os"><link href="urn:self" rel="self"/><id>urn:feed</id>${counts}${entries.join('')}</feed>`,
      )
    },
    records: '/feed/entry',
    key: 'id',
    field: '/updated',
  },
  Asana: {
    call: { path: '/api/1.0/tasks', query: { project: 1, limit: 10 } },
    respond(request) {
      const part = cut(offsetOf(request.query.offset), 10, { since: request.query.modified_since })
      const changes = { offset: part.token }
      const next_page = part.more
        ? { ...changes, path: linkTo(request, changes).slice(8), uri: urlTo(request, changes) }
        : null
      if (!request.path.startsWith('/api/1.0')) return answer(404, {})
      return { data: part.map((n) => ({ gid: `${n}`, resource_type: 'task', modified_at: changed(n) })), next_page }
    },
    records: '/data',
    key: 'gid',
    field: '/modified_at',
    param: 'modified_since',
  },
  Chargebee: {
    call: { path: '/api/v2/subscriptions' },
    respond({ query }) {
      const part = cut(query.offset ? JSON.parse(query.offset)[1] : 0, 10)
      const list = part.map((n) => ({
        subscription: { id: `s${n}`, updated_at: epoch(changed(n)) },
        customer: { id: `c${n % 30}` },
      }))
      return { list, next_offset: part.more ? `["1700000000000","${part.end}"]` : undefined }
    },
    records: '/list',
    key: 'subscription_id',
    field: '/subscription/updated_at',
  },
  Cloudflare: {
    call: { path: '/client/v4/zones' },
    respond({ query }) {
      const result = page(query.page, 20).map((n) => ({
        id: `z${n}`,
        name: `${n}.example.com`,
        created_on: created(n),
        modified_on: changed(n),
      }))
      return {
        result,
        result_info: {
          page: Number(query.page ?? 1),
          per_page: 20,
          total_pages: 3,
          count: result.length,
          total_count: 47,
        },
        success: true,
        errors: [],
        messages: [],
      }
    },
    records: '/result',
    key: 'id',
    field: '/modified_on',
  },
  Confluence: {
    call: { path: '/wiki/rest/api/content' },
    respond(request) {
      if (!request.path.startsWith('/wiki')) return answer(404, {})
      const part = cut(request.query.start, 25)
      const next = part.more ? linkTo(request, { start: part.end }).slice(5) : undefined
      return {
        results: part.map((n) => ({ id: `${n}` })),
        start: part.start,
        limit: 25,
        _links: { base: `http://${request.headers.host}/wiki`, next },
      }
    },
    records: '/results',
    key: 'id',
  },
  Contentful: {
    call: { path: '/spaces/s1/entries', query: { limit: 10 } },
    respond({ query }) {
      const part = cut(query.skip, 10, { since: query['sys.updatedAt[gte]'] })
      const items = part.map((n) => ({
        sys: { id: `e${n}`, createdAt: created(n), updatedAt: changed(n) },
        fields: { title: 'Hello' },
      }))
      return {
        sys: { type: 'Array' },
        total: part.total,
        skip: part.start,
        limit: 10,
        items,
        includes: { Asset: [{ sys: { id: 'a1' } }, { sys: { id: 'a2' } }] },
      }
    },
    records: '/items',
    key: 'sys_id',
    field: '/sys/updatedAt',
    param: 'sys.updatedAt[gte]',
  },
}
