// Model-labelled shapes on which the detector's rules were not tuned. None is a recording.
import { answer } from '../../api'
import {
  changed,
  created,
  cut,
  day,
  ending,
  hex,
  inUtc,
  millis,
  numberOf,
  offsetOf,
  page,
  urlTo,
  uuid,
} from '../simulate'

export default {
  BambooHR: {
    call: { path: '/api/gateway.php/acme/v1/employees/directory', headers: { Accept: 'application/json' } },
    respond: () => ({
      fields: ['displayName', 'jobTitle', 'workEmail', 'department'].map((id) => ({ id, type: 'text', name: id })),
      employees: cut(0, 47).map((n) => ({
        id: `${100 + n}`,
        displayName: `Person ${n}`,
        jobTitle: 'Engineer',
        workEmail: `${n}@example.com`,
        department: 'Product',
      })),
    }),
    records: '/employees',
    key: 'id',
  },
  Workday: {
    call: { path: '/ccx/api/v1/acme/workers' },
    respond: ({ query }) => ({
      total: 47,
      data: cut(query.offset, query.limit ?? 20).map((n) => ({
        id: hex(n, 32),
        descriptor: `Person ${n}`,
        href: `https://example.com/ccx/api/v1/acme/workers/${hex(n, 32)}`,
        isManager: false,
        primaryWorkEmail: `${n}@example.com`,
        businessTitle: 'Analyst',
        primarySupervisoryOrganization: { id: hex(`team${n % 4}`, 32), descriptor: 'Finance' },
      })),
    }),
    records: '/data',
    key: 'id',
  },
  Gusto: {
    call: { path: '/v1/companies/7b1d0df1/employees', query: { page: 1, per: 25 } },
    respond({ query }) {
      const part = query.page ? page(query.page, query.per ?? 25) : cut(0, 47)
      const employees = part.map((n) => ({
        uuid: uuid(n),
        first_name: 'Ada',
        email: `${n}@example.com`,
        company_uuid: uuid('company'),
        manager_uuid: uuid(1),
        version: hex(`version${n}`, 32),
        terminated: false,
        date_of_birth: `19${50 + n}-03-04`,
        jobs: [{ uuid: uuid(`job${n}`), hire_date: day(created(n)) }],
      }))
      return answer(200, employees, {
        'x-page': numberOf(query),
        'x-total-count': part.total,
        'x-total-pages': part.pages,
        'x-per-page': query.per ?? 25,
      })
    },
    records: '/',
    key: 'uuid',
  },
  Personio: {
    call: { path: '/v1/company/employees', query: { limit: 20 } },
    respond({ query }) {
      const limit = Number(query.limit ?? 200)
      const part = cut(query.offset, limit, { since: inUtc(query.updated_since) })
      const attribute = (universal_id, label, type, value) => ({ [universal_id]: { label, value, type, universal_id } })
      const data = part.map((n) => ({
        type: 'Employee',
        attributes: {
          ...attribute('id', 'ID', 'integer', 4000 + n),
          ...attribute('email', 'Email', 'standard', `${n}@example.com`),
          ...attribute('created_at', 'Created at', 'date', ending(created(n), '+00:00')),
          ...attribute('last_modified_at', 'Last modified', 'date', ending(changed(n), '+00:00')),
        },
      }))
      return {
        success: true,
        metadata: { total_elements: part.total, current_page: Math.floor(part.start / limit), total_pages: part.pages },
        offset: part.start,
        limit,
        data,
      }
    },
    records: '/data',
    key: 'attributes_id_value',
    field: '/attributes/last_modified_at/value',
    param: 'updated_since',
  },
  Ashby: {
    call: { method: 'POST', path: '/candidate.list', json: { limit: 20 } },
    respond({ json }) {
      const part = cut(offsetOf(json.cursor), json.limit ?? 100)
      const results = part.map((n) => ({
        id: uuid(n),
        createdAt: ending(created(n), '.000Z'),
        updatedAt: ending(changed(n), '.000Z'),
        name: `Person ${n}`,
        primaryEmailAddress: { value: `${n}@example.com`, type: 'Personal' },
        applicationIds: [uuid(`application${n}`)],
        tags: [],
      }))
      return {
        success: true,
        results,
        moreDataAvailable: part.more,
        nextCursor: part.token,
        syncToken: part.more ? undefined : 'Jqq0Ne',
      }
    },
    records: '/results',
    key: 'id',
    field: '/updatedAt',
  },
  Workable: {
    call: { path: '/spi/v3/candidates' },
    respond(request) {
      const { since_id, limit = 50, updated_after } = request.query
      const id = (n) => (0xce4da00 + n).toString(16)
      const options = { count: 120, since: updated_after }
      const ids = cut(0, 120, options).map(id)
      const part = cut(ids.filter((each) => each < since_id).length, limit, options)
      const candidates = part.map((n) => ({
        id: id(n),
        name: `Person ${n}`,
        account: { subdomain: 'acme' },
        job: { shortcode: 'GROOV005', title: 'Engineer' },
        stage: 'Applied',
        disqualified: false,
        email: `${n}@example.com`,
        created_at: created(n),
        updated_at: changed(n),
      }))
      return {
        candidates,
        paging: part.more ? { next: urlTo(request, { limit, since_id: ids[part.end] }) } : undefined,
      }
    },
    records: '/candidates',
    key: 'id',
    field: '/updated_at',
    param: 'updated_after',
    count: 120,
  },
  SmartRecruiters: {
    call: { path: '/candidates' },
    respond({ query }) {
      const limit = Number(query.limit ?? 10)
      const part = cut(offsetOf(query.pageId), limit, { since: query.updatedAfter })
      const content = part.map((n) => ({
        id: uuid(n),
        internal: false,
        firstName: 'Ada',
        email: `${n}@example.com`,
        createdOn: ending(created(n), '.000Z'),
        updatedOn: ending(changed(n), '.000Z'),
        tags: [],
        primaryAssignment: { job: { id: uuid('job') }, status: 'NEW' },
      }))
      return { limit, totalFound: part.total, nextPageId: part.token, content }
    },
    records: '/content',
    key: 'id',
    field: '/updatedOn',
    param: 'updatedAfter',
  },
  'SAP SuccessFactors': {
    call: { path: '/odata/v2/User', query: { $format: 'json', customPageSize: 20 } },
    respond(request) {
      const { query } = request
      const since = inUtc(/^lastModifiedDateTime g[et] datetime(?:offset)?'(.+)'/.exec(query.$filter)?.[1])
      const part = cut(
        offsetOf(query.$skiptoken) + Number(query.$skip ?? 0),
        query.$top ?? query.customPageSize ?? 1000,
        { since },
      )
      const results = part.map((n) => ({
        __metadata: { uri: `https://example.com/odata/v2/User('${1000 + n}')`, type: 'SFOData.User' },
        userId: `${1000 + n}`,
        username: `person${n}`,
        empId: `E${n}`,
        hireDate: `/Date(${Date.parse(created(n))})/`,
        lastModifiedDateTime: `/Date(${millis(n)}+0000)/`,
        status: 't',
      }))
      return {
        d: { results, __next: part.more && !query.$top ? urlTo(request, { $skiptoken: part.token }) : undefined },
      }
    },
    records: '/d/results',
    key: 'user_id',
    field: '/lastModifiedDateTime',
    param: '$filter',
  },
  ADP: {
    call: { path: '/hr/v2/workers' },
    respond({ query }) {
      const workers = cut(query.$skip, query.$top ?? 50, { count: 120 }).map((n) => ({
        associateOID: `G3${hex(n, 14).toUpperCase()}`,
        workerID: { idValue: hex(`worker${n}`, 9).toUpperCase() },
        person: { legalName: { givenName: 'Ada', familyName1: `Name${n % 30}` } },
        workerDates: { originalHireDate: day(created(n)) },
        workerStatus: { statusCode: { codeValue: 'Active' } },
        workAssignments: [{ itemID: `${n}_1`, primaryIndicator: true }],
      }))
      return workers.length ? { workers, meta: null, confirmMessage: null } : answer(204)
    },
    records: '/workers',
    key: 'associate_oid',
    count: 120,
  },
  'Oracle Fusion HCM': {
    call: { path: '/hcmRestApi/resources/11.13.18.05/workers' },
    respond({ query, headers, path }) {
      const limit = Number(query.limit ?? 25)
      const part = cut(query.offset, limit, { since: /^LastUpdateDate ?>=? ?'?([^']+)/.exec(query.q)?.[1] })
      const href = `http://${headers.host}${path}`
      const items = part.map((n) => ({
        PersonId: 300100100000000 + n,
        PersonNumber: `${9000 + n}`,
        DateOfBirth: null,
        CreatedBy: 'HR',
        CreationDate: ending(created(n), '+00:00'),
        LastUpdatedBy: 'HR',
        LastUpdateDate: ending(changed(n), '.000+00:00'),
        links: [{ rel: 'self', href: `${href}/${hex(n)}`, name: 'workers', kind: 'item' }],
      }))
      return {
        items,
        count: items.length,
        hasMore: part.more,
        limit,
        offset: part.start,
        links: [{ rel: 'self', href, name: 'workers', kind: 'collection' }],
      }
    },
    records: '/items',
    key: 'person_id',
    field: '/LastUpdateDate',
    param: 'q',
  },
}
