// Model-labelled shapes on which the detector's rules were not tuned. None is a recording.
import { answer } from '../../api'
import { changed, created, cut, ending, hex, inUtc, logged, numberOf, offsetOf, page, spaced, urlTo } from '../simulate'

export default {
  Wrike: {
    call: { path: '/api/v4/tasks', query: { pageSize: 20 } },
    respond({ query }) {
      if (Object.keys(query).some((name) => !['pageSize', 'nextPageToken', 'updatedDate', 'limit'].includes(name)))
        return answer(400, { error: 'invalid_request', errorDescription: 'Parameter is not allowed' })
      const part = cut(offsetOf(query.nextPageToken), query.pageSize ?? 1000, {
        since: query.updatedDate && JSON.parse(query.updatedDate).start,
      })
      const data = part.map((n) => ({
        id: `IEAAB${hex(n, 11).toUpperCase()}`,
        accountId: 'IEAABXYZ',
        title: `Task ${n}`,
        status: 'Active',
        createdDate: created(n),
        updatedDate: changed(n),
        dates: { type: 'Backlog' },
        scope: 'WsTask',
      }))
      return { kind: 'tasks', nextPageToken: part.token, responseSize: part.total, data }
    },
    records: '/data',
    key: 'id',
    field: '/updatedDate',
    param: 'updatedDate',
  },
  Basecamp: {
    call: { path: '/195539477/projects.json' },
    respond(request) {
      const number = numberOf(request.query)
      const sizes = [15, 30, 50]
      // Pages grow: 15 records, then 30, then 50, then 100 each.
      const part = cut(number <= 3 ? [0, 15, 45][number - 1] : 95 + (number - 4) * 100, sizes[number - 1] ?? 100, {
        count: 120,
      })
      const projects = part.map((n) => ({
        id: 2085958000 + n,
        status: 'active',
        created_at: ending(created(n), '.000Z'),
        updated_at: ending(changed(n), '.000Z'),
        name: `Project ${n}`,
        purpose: 'topic',
        dock: [{ id: 1069479000 + n, name: 'todoset', enabled: true }],
      }))
      return answer(200, projects, {
        'x-total-count': part.total,
        ...(part.more && { link: `<${urlTo(request, { page: number + 1 })}>; rel="next"` }),
      })
    },
    records: '/',
    key: 'id',
    field: '/updated_at',
    count: 120,
  },
  Coda: {
    call: { path: '/apis/v1/docs/AbCDeFGH/tables/grid-pqRst/rows' },
    respond(request) {
      const part = cut(offsetOf(request.query.pageToken), request.query.limit ?? 25)
      const items = part.map((n) => ({
        id: `i-${hex(n, 10)}`,
        type: 'row',
        name: `Row ${n}`,
        index: n - 1,
        createdAt: ending(created(n), '.000Z'),
        updatedAt: ending(changed(n), '.000Z'),
        values: { 'c-tuVwxYz': `Row ${n}`, 'c-bCdeFgh': ['Apple'] },
      }))
      return {
        items,
        href: urlTo(request, {}),
        nextPageToken: part.token,
        nextPageLink: part.token && urlTo(request, { pageToken: part.token }),
        nextSyncToken: part.more ? undefined : 'eyJsaW1pd',
      }
    },
    records: '/items',
    key: 'id',
    field: '/updatedAt',
  },
  Clockify: {
    call: { path: '/api/v1/workspaces/64a687e2/user/5a0ab5ac/time-entries' },
    respond({ query }) {
      const part = page(query.page, query['page-size'] ?? 50, { count: 120 })
      const entries = part.map((n) => ({
        id: hex(n),
        description: 'Design',
        tagIds: null,
        userId: '5a0ab5ac',
        billable: true,
        projectId: hex(`project${n % 4}`),
        timeInterval: { start: logged(n), end: logged(n).replace('T00', 'T01'), duration: 'PT1H' },
        workspaceId: '64a687e2',
        isLocked: false,
      }))
      return answer(200, entries, { 'last-page': String(!part.more) })
    },
    records: '/',
    key: 'id',
    count: 120,
  },
  Jotform: {
    call: { path: '/form/31751954731962/submissions' },
    respond({ query }) {
      const limit = Number(query.limit ?? 20)
      const part = cut(query.offset, limit, {
        since: inUtc(JSON.parse(query.filter ?? '{}')['created_at:gt']),
        time: logged,
      })
      const content = part.map((n) => ({
        id: `2379550803466337${99 - n}`,
        form_id: '31751954731962',
        ip: '192.0.2.1',
        created_at: spaced(logged(n)),
        status: 'ACTIVE',
        new: '1',
        updated_at: n % 5 ? null : spaced(changed(n)),
        answers: { 3: { text: 'Your message', type: 'control_textarea', answer: 'Hello' } },
      }))
      return {
        responseCode: 200,
        message: 'success',
        content,
        duration: '14ms',
        resultSet: { offset: part.start, limit, count: content.length },
        'limit-left': 9987,
      }
    },
    // A submission has no "updated_at" until it is edited, so neither time alone finds every change.
    records: '/content',
    key: 'id',
  },
  Gmail: {
    call: { path: '/gmail/v1/users/me/messages' },
    respond({ query }) {
      const part = cut(offsetOf(query.pageToken), query.maxResults ?? 100, { count: 230 })
      return {
        messages: part.map((n) => ({ id: hex(n, 16), threadId: hex(n - (n % 3), 16) })),
        nextPageToken: part.token,
        resultSizeEstimate: 201,
      }
    },
    records: '/messages',
    key: 'id',
    count: 230,
  },
  Canvas: {
    call: { path: '/api/v1/courses/1/enrollments' },
    respond(request) {
      const { page: at = 'first', per_page = 10 } = request.query
      const part = cut(['first', '1'].includes(at) ? 0 : offsetOf(at.replace('bookmark:', '')), per_page)
      const link = (to, rel) => `<${urlTo(request, { page: to, per_page })}>; rel="${rel}"`
      const enrollments = part.map((n) => ({
        id: 300 + n,
        user_id: 70 + n,
        course_id: 1,
        type: 'StudentEnrollment',
        created_at: created(n),
        updated_at: changed(n),
        last_activity_at: created(n + 90),
        enrollment_state: 'active',
        user: { id: 70 + n, name: `Student ${n}` },
      }))
      return answer(200, enrollments, {
        link: [link(at, 'current'), part.more && link(`bookmark:${part.token}`, 'next'), link('first', 'first')]
          .filter(Boolean)
          .join(),
      })
    },
    records: '/',
    key: 'id',
    field: '/updated_at',
  },
}
