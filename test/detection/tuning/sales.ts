// Model-labelled shapes on which the detector's rules were not tuned. None is a recording.
import { answer } from '../../api'
import { changed, created, cut, ending, epoch, hex, numberOf, offsetOf, page, urlTo, uuid } from '../simulate'

export default {
  Close: {
    call: { path: '/api/v1/opportunity/' },
    respond({ query }) {
      const part = cut(query._skip, query._limit ?? 100, {
        count: 230,
        since: query.date_updated__gte ?? query.date_updated__gt,
      })
      const data = part.map((n) => ({
        id: `oppo_${hex(n, 43)}`,
        organization_id: 'orga_1',
        lead_id: `lead_${hex(n, 43)}`,
        status_type: 'active',
        value: 5000,
        date_won: null,
        date_created: ending(created(n), '.000000+00:00'),
        date_updated: ending(changed(n), '.000000+00:00'),
        updated_by: 'user_1',
      }))
      return { has_more: part.more, total_results: part.total, count_by_value_period: { one_time: part.total }, data }
    },
    records: '/data',
    key: 'id',
    field: '/date_updated',
    param: 'date_updated__gte',
    count: 230,
  },
  Copper: {
    call: { method: 'POST', path: '/developer_api/v1/people/search', json: { page_size: 25, sort_by: 'name' } },
    respond({ json }) {
      const part = page(json.page_number, json.page_size ?? 20, {
        since: json.minimum_modified_date && json.minimum_modified_date * 1000,
      })
      const people = part.map((n) => ({
        id: 27140000 + n,
        name: `Person ${n}`,
        company_id: n % 9,
        emails: [{ email: `${n}@example.com`, category: 'work' }],
        tags: [],
        date_created: epoch(created(n)),
        date_modified: epoch(changed(n)),
        date_last_contacted: null,
      }))
      return answer(200, people, { 'x-pw-total': part.total })
    },
    records: '/',
    key: 'id',
    field: '/date_modified',
    param: 'minimum_modified_date',
  },
  Outreach: {
    call: { path: '/api/v2/prospects' },
    respond(request) {
      const { query } = request
      const size = query['page[size]'] ?? 50
      const part = cut(offsetOf(query['page[after]']), size, {
        count: 120,
        since: /^(.+)\.\.inf$/.exec(query['filter[updatedAt]'])?.[1],
      })
      const data = part.map((n) => ({
        type: 'prospect',
        id: n,
        attributes: {
          createdAt: ending(created(n), '.000Z'),
          emails: [`${n}@example.com`],
          engagedAt: null,
          firstName: 'Ada',
          touchedAt: ending(created(n + 9), '.000Z'),
          updatedAt: ending(changed(n), '.000Z'),
        },
        relationships: { account: { data: { type: 'account', id: n % 9 } } },
      }))
      const links = part.more ? { next: urlTo(request, { 'page[size]': size, 'page[after]': part.token }) } : {}
      return answer(
        200,
        { data, meta: { count: part.total, count_truncated: false }, links },
        { 'content-type': 'application/vnd.api+json' },
      )
    },
    records: '/data',
    key: 'id',
    field: '/attributes/updatedAt',
    param: 'filter[updatedAt]',
    count: 120,
  },
  Salesloft: {
    call: { path: '/v2/people.json' },
    respond({ query }) {
      const per_page = Number(query.per_page ?? 25)
      const number = numberOf(query)
      const part = page(number, per_page, { since: query['updated_at[gte]'] ?? query['updated_at[gt]'] })
      const data = part.map((n) => ({
        id: n,
        created_at: ending(created(n), '.000000+00:00'),
        updated_at: ending(changed(n), '.000000+00:00'),
        last_contacted_at: ending(created(n + 5), '.000000+00:00'),
        email_address: `${n}@example.com`,
        crm_id: `003${hex(n, 12)}`,
        owner: { id: 1 },
      }))
      return {
        metadata: {
          filtering: {},
          paging: {
            per_page,
            current_page: number,
            next_page: part.more ? number + 1 : null,
            prev_page: number > 1 ? number - 1 : null,
          },
          sorting: { sort_by: 'updated_at', sort_direction: 'DESC NULLS LAST' },
        },
        data,
      }
    },
    records: '/data',
    key: 'id',
    field: '/updated_at',
    param: 'updated_at[gte]',
  },
  Gong: {
    call: { path: '/v2/calls' },
    respond({ query, number }) {
      const part = cut(offsetOf(query.cursor), 100, { count: 230, since: query.fromDateTime, time: created })
      if (!part.total) return answer(404, { errors: ['No calls found corresponding to the provided filters'] })
      const calls = part.map((n) => ({
        id: `7782342274025937${100 + n}`,
        url: `https://app.example.com/call?id=${n}`,
        title: 'Demo',
        scheduled: created(n),
        started: created(n),
        duration: 460,
        primaryUserId: '234599484848423',
        direction: 'Conference',
        workspaceId: '623457276584334',
      }))
      return {
        requestId: hex(number, 19),
        records: {
          totalRecords: part.total,
          currentPageSize: calls.length,
          currentPageNumber: part.start / 100,
          cursor: part.token,
        },
        calls,
      }
    },
    records: '/calls',
    key: 'id',
    field: '/started',
    param: 'fromDateTime',
    count: 230,
  },
  Apollo: {
    call: { method: 'POST', path: '/api/v1/contacts/search', json: { q_keywords: 'engineer' } },
    respond({ json, query }) {
      const given = { ...query, ...json }
      const per_page = Number(given.per_page ?? 25)
      const part = page(given.page, per_page)
      const contacts = part.map((n) => ({
        id: hex(n),
        name: `Person ${n}`,
        contact_stage_id: hex('stage'),
        person_id: hex(`person${n}`),
        email: `${n}@example.com`,
        created_at: ending(created(n), '.000Z'),
        updated_at: ending(changed(n), '.000Z'),
        label_ids: [],
      }))
      return {
        contacts,
        breadcrumbs: [{ label: 'Keywords', signal_field_name: 'q_keywords', value: 'engineer' }],
        partial_results_only: false,
        partial_results_limit: 10000,
        pagination: { page: numberOf(given), per_page, total_entries: part.total, total_pages: part.pages },
        num_fetch_result: null,
      }
    },
    records: '/contacts',
    key: 'id',
    field: '/updated_at',
  },
  'Dynamics 365': {
    call: { path: '/api/data/v9.2/accounts', headers: { Prefer: 'odata.maxpagesize=20' } },
    respond(request) {
      const { query, headers } = request
      if (query.$skip) return answer(400, { error: { message: 'Skip Clause is not supported in CRM' } })
      const part = cut(offsetOf(query.$skiptoken), /maxpagesize=(\d+)/.exec(headers.prefer)?.[1] ?? 5000, {
        since: /^modifiedon g[et] (.+)/.exec(query.$filter)?.[1],
      })
      const value = part.map((n) => ({
        '@odata.etag': `W/"${500000 + n}"`,
        name: `Account ${n}`,
        _primarycontactid_value: uuid(`contact${n}`),
        address1_addressid: uuid(`address${n}`),
        accountid: uuid(n),
        createdon: created(n),
        modifiedon: changed(n),
        _modifiedby_value: uuid('user'),
        versionnumber: 500000 + n,
        statecode: 0,
      }))
      return {
        '@odata.context': `http://${headers.host}/api/data/v9.2/$metadata#accounts`,
        value,
        '@odata.nextLink': part.more ? urlTo(request, { $skiptoken: part.token }) : undefined,
      }
    },
    records: '/value',
    key: 'accountid',
    field: '/modifiedon',
    param: '$filter',
  },
}
