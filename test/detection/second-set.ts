// Model-labelled shapes that were held out once, and then tuned on.
import { answer } from '../api'
import { changed, created, cut, epoch, linkTo, offsetOf, page, tokenOf, urlTo } from './simulate'

export const secondSet = {
  Zendesk: {
    call: { path: '/api/v2/tickets.json', query: { 'page[size]': 10 } },
    respond(request) {
      const part = cut(offsetOf(request.query['page[after]']), 10)
      return {
        tickets: part.map((n) => ({ id: n, url: `/t/${n}`, requester_id: 900 + n, created_at: created(n), updated_at: changed(n) })),
        meta: { has_more: part.more, after_cursor: tokenOf(part.end), before_cursor: tokenOf(part.start) },
        links: { prev: null, next: urlTo(request, { 'page[after]': tokenOf(part.end) }) },
      }
    },
    records: '/tickets', key: 'id', field: '/updated_at',
  },
  Twilio: {
    call: { path: '/2010-04-01/Accounts/AC1/Messages.json', query: { PageSize: 20 } },
    respond(request) {
      const part = cut(offsetOf(request.query.PageToken), 20)
      const messages = part.map((n) => ({ sid: `SM${n}`, account_sid: 'AC1', date_updated: new Date(changed(n)).toUTCString().replace('GMT', '+0000') }))
      const next = part.more ? linkTo(request, { Page: part.end / 20, PageToken: part.token }) : null
      return { first_page_uri: linkTo(request, { Page: 0 }), end: part.end - 1, messages, next_page_uri: next, page: part.start / 20, page_size: 20, start: part.start }
    },
    records: '/messages', key: 'sid', field: '/date_updated',
  },
  Mailchimp: {
    call: { path: '/3.0/lists/l1/members' },
    respond({ query }) {
      const part = cut(query.offset, 10, { since: query.since_last_changed })
      const members = part.map((n) => ({ id: `m${n}`, email_address: `${n}@example.com`, last_changed: changed(n).replace('Z', '+00:00'), list_id: 'l1' }))
      return { members, list_id: 'l1', total_items: part.total, _links: [{ rel: 'self', href: 'https://example.com/a' }, { rel: 'parent', href: 'https://example.com' }] }
    },
    records: '/members', key: 'id', field: '/last_changed', param: 'since_last_changed',
  },
  Pipedrive: {
    call: { path: '/v1/deals', query: { start: 20, limit: 10 } },
    respond({ query }) {
      const part = cut(query.start, 10)
      const data = part.map((n) => ({ id: n, add_time: created(n).replace('T', ' ').slice(0, -1), update_time: changed(n).replace('T', ' ').slice(0, -1) }))
      const pagination = { start: part.start, limit: 10, more_items_in_collection: part.more, next_start: part.more ? part.end : undefined }
      return { success: true, data: data.length > 0 ? data : null, additional_data: { pagination }, related_objects: { user: { 1: { id: 1 }, 2: { id: 2 } } } }
    },
    records: '/data', key: 'id', field: '/update_time',
  },
  Asana: {
    call: { path: '/api/1.0/tasks', query: { project: 1, limit: 10 } },
    respond(request) {
      const part = cut(offsetOf(request.query.offset), 10, { since: request.query.modified_since })
      const changes = { offset: part.token }
      const next_page = part.more ? { ...changes, path: linkTo(request, changes).slice(8), uri: urlTo(request, changes) } : null
      if (!request.path.startsWith('/api/1.0')) return answer(404, {})
      return { data: part.map((n) => ({ gid: `${n}`, resource_type: 'task', modified_at: changed(n) })), next_page }
    },
    records: '/data', key: 'gid', field: '/modified_at', param: 'modified_since',
  },
  ServiceNow: {
    call: { path: '/api/now/table/incident', query: { sysparm_limit: 10 } },
    respond({ query }) {
      const result = cut(query.sysparm_offset, 10).map((n) => ({ sys_id: `s${n}`, number: `INC${n}`, sys_updated_on: changed(n).replace('T', ' ').slice(0, -1) }))
      return answer(200, { result }, { 'x-total-count': 47 })
    },
    records: '/result', key: 'sys_id', field: '/sys_updated_on',
  },
  Plaid: {
    call: { path: '/transactions/get', json: { start_date: '2023-01-01', end_date: '2024-01-01', options: { count: 10, offset: 0 } } },
    respond({ json: { start_date, end_date, options, ...others } }) {
      if (Object.keys(others).length > 0) return answer(400, { error_code: 'UNKNOWN_FIELDS' })
      const transactions = cut(options.offset, 10).map((n) => ({ transaction_id: `t${n}`, account_id: `a${n % 2}`, date: created(n).slice(0, 10) }))
      return { accounts: [{ account_id: 'a0' }, { account_id: 'a1' }], transactions, item: { item_id: 'i1' }, total_transactions: 47, request_id: 'r1' }
    },
    records: '/transactions', key: 'transaction_id',
  },
  'Amazon Cognito': {
    call: { path: '/', headers: { 'X-Amz-Target': 'AWSCognitoIdentityProviderService.ListUsers' }, json: { UserPoolId: 'p1', Limit: 10 } },
    respond({ json }) {
      const part = cut(offsetOf(json.PaginationToken), 10)
      return { Users: part.map((n) => ({ Username: `user${n}`, Attributes: [], UserLastModifiedDate: epoch(changed(n)) + 0.125 })), PaginationToken: part.token }
    },
    records: '/Users', key: 'username', field: '/UserLastModifiedDate',
  },
  Algolia: {
    call: { path: '/1/indexes/products/query', json: { query: '', hitsPerPage: 20 } },
    respond({ json }) {
      const number = json.page ?? 0
      return { hits: page(number + 1, 20).map((n) => ({ objectID: `${n}`, name: 'Lamp' })), nbHits: 47, page: number, nbPages: 3, hitsPerPage: 20, processingTimeMS: 1 }
    },
    records: '/hits', key: 'object_id',
  },
  Kubernetes: {
    call: { path: '/api/v1/pods', query: { limit: 10 } },
    respond({ query }) {
      const part = cut(offsetOf(query.continue), 10)
      const items = part.map((n) => ({ metadata: { name: `pod-${n}`, uid: `u${n}`, creationTimestamp: created(n) }, spec: { nodeName: 'a' } }))
      return { kind: 'PodList', metadata: { resourceVersion: '99', continue: part.token, remainingItemCount: part.more ? 47 - part.end : undefined }, items }
    },
    records: '/items', key: 'metadata_uid',
  },
  Discord: {
    call: { path: '/api/v10/channels/1/messages', query: { limit: 10 } },
    respond({ query }) {
      const newestFirst = cut(0, 47).map((n) => 48 - n)
      const ids = query.after ? newestFirst.filter((n) => n > query.after).slice(-10) : newestFirst.filter((n) => n < (query.before ?? 99)).slice(0, 10)
      return ids.map((n) => ({ id: `${n}`, author: { id: '1' }, timestamp: created(n), edited_timestamp: n % 4 === 0 ? changed(n) : null }))
    },
    records: '/', key: 'id',
  },
  'Last.fm': {
    call: { path: '/2.0/', query: { method: 'user.gettopartists', format: 'json' } },
    respond({ query }) {
      const artist = page(query.page, 20).map((n) => ({ name: `Band ${n}`, mbid: n % 3 ? `m${n}` : '', playcount: '5' }))
      return { topartists: { artist, '@attr': { user: 'a', totalPages: '3', page: query.page ?? '1', perPage: '20', total: '47' } } }
    },
    records: '/topartists/artist', key: 'name',
  },
  ArcGIS: {
    call: { path: '/rest/services/Parks/FeatureServer/0/query', query: { where: '1=1', f: 'json' } },
    respond({ query }) {
      const part = cut(query.resultOffset, 20)
      const fields = [{ name: 'OBJECTID', type: 'esriFieldTypeOID' }, { name: 'NAME', type: 'esriFieldTypeString' }]
      return { objectIdFieldName: 'OBJECTID', fields, features: part.map((n) => ({ attributes: { OBJECTID: n, NAME: 'Park' } })), exceededTransferLimit: part.more || undefined }
    },
    records: '/features', key: 'attributes_objectid',
  },
  Xero: {
    call: { path: '/api.xro/2.0/Invoices', query: { page: 2 } },
    respond({ query }) {
      const part = query.page ? page(query.page, 20) : cut(0, 47)
      const Invoices = part.map((n) => ({ InvoiceID: `i${n}`, Contact: { ContactID: 'c1' }, UpdatedDateUTC: `/Date(${Date.parse(changed(n))}+0000)/` }))
      return { Id: 'r1', Status: 'OK', ProviderName: 'App', Invoices }
    },
    records: '/Invoices', key: 'invoice_id', field: '/UpdatedDateUTC',
  },
}
