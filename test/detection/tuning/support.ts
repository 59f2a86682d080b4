import {
  changed,
  created,
  cut,
  ending,
  epoch,
  hex,
  linkTo,
  logged,
  numberOf,
  offsetOf,
  page,
  tokenOf,
  urlTo,
  uuid,
} from '../simulate'

export default {
  Gorgias: {
    call: { path: '/api/tickets' },
    respond({ query, url }) {
      const part = cut(offsetOf(query.cursor), query.limit ?? 30)
      const data = part.map((n) => ({
        id: 9000 - n,
        uri: `/api/tickets/${9000 - n}/`,
        external_id: null,
        status: 'open',
        channel: 'email',
        customer: { id: n % 20 },
        created_datetime: ending(logged(n), '.000000+00:00'),
        last_message_datetime: ending(logged(n - 2), '.000000+00:00'),
        updated_datetime: ending(changed(n), '.000000+00:00'),
        closed_datetime: null,
      }))
      return {
        data,
        object: 'list',
        uri: url,
        meta: { prev_cursor: part.start ? tokenOf(0) : null, next_cursor: part.token ?? null },
      }
    },
    records: '/data',
    key: 'id',
    field: '/updated_datetime',
  },
  Kustomer: {
    call: { path: '/v1/customers' },
    respond(request) {
      const { query } = request
      const pageSize = Number(query.pageSize ?? 100)
      const number = numberOf(query)
      const part = page(number, pageSize, { count: 230 })
      const link = (to) => linkTo(request, { page: to, pageSize })
      const data = part.map((n) => ({
        type: 'customer',
        id: hex(n),
        attributes: {
          name: `Person ${n}`,
          externalId: null,
          createdAt: ending(created(n), '.000Z'),
          updatedAt: ending(changed(n), '.000Z'),
          modifiedAt: ending(created(n + 3), '.000Z'),
          lastActivityAt: ending(created(n + 9), '.000Z'),
          rev: 3,
        },
        links: { self: `/v1/customers/${hex(n)}` },
      }))
      return {
        meta: { pageSize, page: number },
        links: {
          self: link(number),
          first: link(1),
          prev: number > 1 ? link(number - 1) : null,
          next: part.more ? link(number + 1) : null,
        },
        data,
      }
    },
    // Only a change by a user moves "modifiedAt".
    records: '/data',
    key: 'id',
    field: '/attributes/updatedAt',
    count: 230,
  },
  Aircall: {
    call: { path: '/v1/calls' },
    respond(request) {
      const { query } = request
      const per_page = Number(query.per_page ?? 20)
      const number = numberOf(query)
      const part = page(number, per_page, { since: query.from && query.from * 1000, time: created })
      const calls = part.map((n) => ({
        id: 800 + n,
        sid: `CA${hex(n, 32)}`,
        direction: 'inbound',
        status: 'done',
        started_at: epoch(created(n)),
        answered_at: n % 4 ? epoch(created(n)) + 5 : null,
        ended_at: epoch(created(n)) + 90,
        duration: 90,
        user: { id: 456 },
        tags: [],
      }))
      return {
        meta: {
          count: calls.length,
          total: part.total,
          current_page: number,
          per_page,
          next_page_link: part.more ? urlTo(request, { page: number + 1, per_page }) : null,
          previous_page_link: number > 1 ? urlTo(request, { page: number - 1, per_page }) : null,
        },
        calls,
      }
    },
    records: '/calls',
    key: 'id',
    field: '/started_at',
    param: 'from',
  },
  'Genesys Cloud': {
    call: { path: '/api/v2/routing/queues' },
    respond(request) {
      const pageSize = Number(request.query.pageSize ?? 25)
      const pageNumber = numberOf(request.query, 'pageNumber')
      const part = page(pageNumber, pageSize)
      const link = (to) => linkTo(request, { pageSize, pageNumber: to })
      const entities = part.map((n) => ({
        id: uuid(n),
        name: `Queue ${n}`,
        division: { id: uuid('home'), name: 'Home' },
        dateCreated: created(n),
        dateModified: changed(n),
        modifiedBy: uuid('user'),
        memberCount: n % 9,
        selfUri: `/api/v2/routing/queues/${uuid(n)}`,
      }))
      return {
        entities,
        pageSize,
        pageNumber,
        total: part.total,
        firstUri: link(1),
        selfUri: link(pageNumber),
        nextUri: part.more ? link(pageNumber + 1) : undefined,
        lastUri: link(part.pages),
        pageCount: part.pages,
      }
    },
    records: '/entities',
    key: 'id',
    field: '/dateModified',
  },
  RingCentral: {
    call: { path: '/restapi/v1.0/account/~/call-log', query: { dateFrom: '2023-01-01T00:00:00.000Z' } },
    respond(request) {
      const { query } = request
      const perPage = Number(query.perPage ?? 100)
      const number = numberOf(query)
      const part = page(number, perPage, { count: 230, since: query.dateFrom, time: logged })
      const link = (to) => ({ uri: urlTo(request, { page: to, perPage }) })
      const records = part.map((n) => ({
        uri: `https://example.com/call-log/${hex(n, 15)}`,
        id: hex(n, 15),
        sessionId: `${4503991000 + n}`,
        startTime: ending(logged(n), '.000Z'),
        duration: 60,
        type: 'Voice',
        direction: 'Inbound',
        result: 'Accepted',
        to: { phoneNumber: '+15555550100' },
      }))
      return {
        uri: link(number).uri,
        records,
        paging: { page: number, perPage, pageStart: part.start, pageEnd: part.start + records.length - 1 },
        navigation: { nextPage: part.more ? link(number + 1) : undefined, firstPage: link(1) },
      }
    },
    records: '/records',
    key: 'id',
    field: '/startTime',
    param: 'dateFrom',
    count: 230,
  },
  Qualtrics: {
    call: { path: '/API/v3/surveys' },
    respond(request) {
      const part = cut(request.query.offset, 100, { count: 230 })
      const elements = part.map((n) => ({
        id: `SV_${hex(n, 15)}`,
        name: `Survey ${n}`,
        ownerId: 'UR_8CywXqaSNzzu1Bb',
        lastModified: changed(n),
        creationDate: created(n),
        isActive: true,
      }))
      return {
        result: { elements, nextPage: part.more ? urlTo(request, { offset: part.end }) : null },
        meta: { httpStatus: '200 - OK', requestId: uuid(request.number) },
      }
    },
    records: '/result/elements',
    key: 'id',
    field: '/lastModified',
    count: 230,
  },
  Statuspage: {
    call: { path: '/v1/pages/kctbh9vrtdwd/incidents' },
    respond: ({ query }) =>
      page(query.page, query.limit ?? 100, { count: 230 }).map((n) => ({
        id: hex(n, 12),
        components: [],
        created_at: logged(n),
        impact: 'minor',
        incident_updates: [{ id: hex(`update${n}`, 12), status: 'resolved', updated_at: logged(n) }],
        name: 'Slow responses',
        page_id: 'kctbh9vrtdwd',
        resolved_at: logged(n - 1),
        status: 'resolved',
        updated_at: changed(n),
      })),
    records: '/',
    key: 'id',
    field: '/updated_at',
    count: 230,
  },
}
