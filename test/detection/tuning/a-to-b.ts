// Model-labelled shapes on which the detector's rules were tuned. None is a recording.
import { answer } from '../../api'
import { changed, created, cut, epoch, linkTo, numberOf, offsetOf, page, urlTo, xml } from '../simulate'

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
  Auth0: {
    call: { path: '/api/v2/users', query: { per_page: 10, include_totals: true } },
    respond({ query: { page: number = 0, per_page, include_totals, ...others } }) {
      if (Object.keys(others).length > 0) return answer(400, { error: 'Bad Request' })
      const part = page(Number(number) + 1, 10)
      return {
        start: part.start,
        limit: 10,
        length: 10,
        total: 47,
        users: part.map((n) => ({ user_id: `auth0|${n}`, updated_at: changed(n) })),
      }
    },
    records: '/users',
    key: 'user_id',
    field: '/updated_at',
  },
  'Azure DevOps': {
    call: { path: '/org/_apis/projects', query: { 'api-version': '7.1' } },
    respond({ query }) {
      const part = cut(offsetOf(query.continuationToken), 20)
      const value = part.map((n) => ({ id: `p${n}`, lastUpdateTime: changed(n) }))
      return answer(200, { count: value.length, value }, part.more ? { 'x-ms-continuationtoken': part.token } : {})
    },
    records: '/value',
    key: 'id',
    field: '/lastUpdateTime',
  },
  BigCommerce: {
    call: { path: '/stores/s1/v3/catalog/products' },
    respond({ query }) {
      const number = numberOf(query)
      const part = page(number, 20, { since: query['date_modified:min'] })
      const pagination = {
        total: part.total,
        count: 20,
        per_page: 20,
        current_page: number,
        total_pages: part.pages,
        links: { next: part.more ? `?page=${number + 1}&limit=20` : undefined },
      }
      return { data: part.map((n) => ({ id: n, sku: `S${n}`, date_modified: changed(n) })), meta: { pagination } }
    },
    records: '/data',
    key: 'id',
    field: '/date_modified',
    param: 'date_modified:min',
  },
  Bitbucket: {
    call: { path: '/2.0/repositories/team' },
    respond(request) {
      const part = page(request.query.page, 10)
      const next = part.more ? urlTo(request, { page: numberOf(request.query) + 1 }) : undefined
      return {
        pagelen: 10,
        size: 47,
        page: numberOf(request.query),
        next,
        values: part.map((n) => ({ uuid: `{${n}}`, slug: `r${n}`, updated_on: changed(n) })),
      }
    },
    records: '/values',
    key: 'uuid',
    field: '/updated_on',
  },
  Box: {
    call: { path: '/2.0/folders/0/items', query: { usemarker: true, limit: 10 } },
    respond({ query }) {
      const part = cut(offsetOf(query.marker), 10)
      return {
        entries: part.map((n) => ({ type: 'file', id: `${n}`, etag: '0' })),
        limit: 10,
        next_marker: part.token,
        order: [{ by: 'type', direction: 'ASC' }],
      }
    },
    records: '/entries',
    key: 'id',
  },
}
