// Model-labelled shapes on which the detector's rules were not tuned. None is a recording.
import { answer } from '../../api'
import {
  changed,
  created,
  cut,
  ending,
  epoch,
  hex,
  inUtc,
  linkTo,
  logged,
  numberOf,
  offsetOf,
  page,
  resumed,
  spaced,
  uuid,
} from '../simulate'

export default {
  Braze: {
    call: { path: '/campaigns/list' },
    respond: ({ query }) => ({
      campaigns: cut((query.page ?? 0) * 100, 100, { count: 230, since: inUtc(query['last_edit.time[gt]']) }).map(
        (n) => ({
          id: uuid(n),
          name: `Campaign ${n}`,
          is_api_campaign: false,
          tags: ['promo'],
          last_edited: ending(changed(n), '+00:00'),
        }),
      ),
      message: 'success',
    }),
    records: '/campaigns',
    key: 'id',
    field: '/last_edited',
    param: 'last_edit.time[gt]',
    count: 230,
  },
  SendGrid: {
    call: { path: '/v3/suppression/bounces', query: { limit: 20 } },
    respond: ({ query }) =>
      cut(query.offset, query.limit ?? 500, { since: query.start_time && query.start_time * 1000, time: logged }).map(
        (n) => ({
          created: epoch(logged(n)),
          email: `${hex(n, 6)}@example.com`,
          reason: '550 5.1.1 No such user',
          status: '5.1.1',
        }),
      ),
    records: '/',
    key: 'email',
    field: '/created',
    param: 'start_time',
  },
  'Constant Contact': {
    call: { path: '/v3/contacts' },
    respond(request) {
      const { query } = request
      const part = cut(offsetOf(query.cursor), query.limit ?? 50, { count: 120, since: query.updated_after })
      const contacts = part.map((n) => ({
        contact_id: uuid(n),
        email_address: {
          address: `${n}@example.com`,
          permission_to_send: 'implicit',
          created_at: created(n),
          updated_at: created(n),
        },
        first_name: 'Ada',
        update_source: 'Account',
        create_source: 'Account',
        created_at: created(n),
        updated_at: changed(n),
      }))
      return { contacts, _links: part.more ? { next: { href: linkTo(request, { cursor: part.token }) } } : undefined }
    },
    records: '/contacts',
    key: 'contact_id',
    field: '/updated_at',
    param: 'updated_after',
    count: 120,
  },
  'Campaign Monitor': {
    call: { path: '/api/v3.3/lists/a58ee1d3/active.json', query: { pagesize: 20 } },
    respond({ query }) {
      const PageSize = Number(query.pagesize ?? 1000)
      const part = page(query.page, PageSize, { since: inUtc(query.date) })
      const Results = part.map((n) => ({
        EmailAddress: `${hex(n, 6)}@example.com`,
        Name: `Reader ${n % 12}`,
        Date: spaced(changed(n)),
        ListJoinedDate: spaced(created(n)),
        State: 'Active',
        CustomFields: [],
        ReadsEmailWith: 'Gmail',
      }))
      return {
        Results,
        ResultsOrderedBy: 'email',
        OrderDirection: 'asc',
        PageNumber: numberOf(query),
        PageSize,
        RecordsOnThisPage: Results.length,
        TotalNumberOfRecords: part.total,
        NumberOfPages: part.pages,
      }
    },
    // The date is when the subscriber became active: a change of name leaves it alone.
    records: '/Results',
    key: 'email_address',
  },
  Pardot: {
    call: { path: '/api/v5/objects/prospects', query: { fields: 'id,email,createdAt,updatedAt', limit: 20 } },
    respond({ query, headers, path }) {
      const { nextPageToken, fields, ...rest } = query
      if (nextPageToken && Object.keys(rest).length)
        return answer(400, { code: 184, message: 'Only fields may be given with nextPageToken' })
      const part = resumed(nextPageToken, query.limit ?? 20, {
        since: query.updatedAtAfterOrEqualTo ?? query.updatedAtAfter,
      })
      const values = part.map((n) => ({
        id: 7000 + n,
        email: `${n}@example.com`,
        createdAt: ending(created(n), '+00:00'),
        updatedAt: ending(changed(n), '+00:00'),
      }))
      return {
        nextPageToken: part.token ?? null,
        nextPageUrl: part.more ? `http://${headers.host}${path}?fields=${fields}&nextPageToken=${part.token}` : null,
        values,
      }
    },
    records: '/values',
    key: 'id',
    field: '/updatedAt',
    param: 'updatedAtAfterOrEqualTo',
  },
  'Salesforce Marketing Cloud': {
    call: { path: '/asset/v1/content/assets' },
    respond({ query }) {
      const pageSize = Number(query.$pagesize ?? query.$pageSize ?? 50)
      const part = page(query.$page, pageSize, {
        count: 120,
        since: /^modifiedDate gte? '?([^']+)/.exec(query.$filter)?.[1],
      })
      const items = part.map((n) => ({
        id: 5200 + n,
        customerKey: uuid(n),
        objectID: uuid(`object${n}`),
        assetType: { id: 208, name: 'htmlemail' },
        name: `Email ${n}`,
        createdDate: ending(created(n), '.00+00:00'),
        modifiedDate: ending(changed(n), '.00+00:00'),
        modifiedBy: { id: 71 },
        memberId: 10,
      }))
      return { count: part.total, page: numberOf(query, '$page'), pageSize, links: {}, items }
    },
    records: '/items',
    key: 'id',
    field: '/modifiedDate',
    param: '$filter',
    count: 120,
  },
  Eloqua: {
    call: { path: '/api/REST/1.0/data/contacts', query: { count: 20 } },
    respond({ query }) {
      const pageSize = Number(query.count ?? 1000)
      const part = page(query.page, pageSize, { since: query.lastUpdatedAt && query.lastUpdatedAt * 1000 })
      const elements = part.map((n) => ({
        type: 'Contact',
        id: `${n}`,
        createdAt: `${epoch(created(n))}`,
        depth: 'minimal',
        name: `${n}@example.com`,
        updatedAt: `${epoch(changed(n))}`,
        emailAddress: `${n}@example.com`,
      }))
      return { elements, page: numberOf(query), pageSize, total: part.total }
    },
    records: '/elements',
    key: 'id',
    field: '/updatedAt',
    param: 'lastUpdatedAt',
  },
}
