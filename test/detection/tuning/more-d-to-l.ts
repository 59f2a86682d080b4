// Model-labelled shapes on which the detector's rules were tuned. None is a recording.
import { answer } from '../../api'
import {
  changed,
  created,
  cut,
  epoch,
  linkTo,
  millis,
  numberOf,
  offsetOf,
  page,
  stamped,
  urlTo,
  usual,
} from '../simulate'

export default {
  'Docker Hub': {
    call: { path: '/v2/repositories/library/node/tags' },
    respond(request) {
      const part = page(request.query.page, 10)
      const results = part.map((n) => ({
        creator: 7,
        id: n,
        images: [],
        last_updated: changed(n),
        last_updater: 7,
        name: `${n}-slim`,
        tag_last_pulled: created(n),
      }))
      return {
        count: 47,
        next: part.more ? urlTo(request, { page: numberOf(request.query) + 1 }) : null,
        previous: null,
        results,
      }
    },
    records: '/results',
    key: 'id',
    field: '/last_updated',
  },
  DocuSign: {
    call: { path: '/restapi/v2.1/accounts/1/envelopes', query: { from_date: '2020-01-01', count: 10 } },
    respond(request) {
      if (!request.path.startsWith('/restapi')) return answer(404, {})
      const part = cut(request.query.start_position, 10)
      const envelopes = part.map((n) => ({
        envelopeId: `e${n}`,
        createdDateTime: created(n),
        lastModifiedDateTime: changed(n),
        statusChangedDateTime: changed(n),
      }))
      const nextUri = part.more ? linkTo(request, { start_position: part.end }).slice('/restapi/v2.1'.length) : ''
      return {
        resultSetSize: `${envelopes.length}`,
        startPosition: `${part.start}`,
        endPosition: `${part.end - 1}`,
        totalSetSize: '47',
        nextUri,
        previousUri: '',
        envelopes,
      }
    },
    records: '/envelopes',
    key: 'envelope_id',
    field: '/lastModifiedDateTime',
  },
  Front: {
    call: { path: '/contacts' },
    respond(request) {
      const part = cut(offsetOf(request.query.page_token), 25)
      const _results = part.map((n) => ({
        _links: { self: `https://example.com/contacts/crd_${n}` },
        id: `crd_${n}`,
        handles: [],
        updated_at: epoch(changed(n)) + 0.25,
      }))
      return {
        _pagination: { next: part.more ? urlTo(request, { page_token: part.token }) : null },
        _links: { self: urlTo(request, {}) },
        _results,
      }
    },
    records: '/_results',
    ...usual,
  },
  'Google Calendar': {
    call: { path: '/calendar/v3/calendars/primary/events', query: { maxResults: 10 } },
    respond({ query }) {
      const part = cut(offsetOf(query.pageToken), 10, { since: query.updatedMin })
      return {
        kind: 'calendar#events',
        etag: '"p33c9"',
        updated: changed(30),
        defaultReminders: [{ method: 'popup', minutes: 10 }],
        nextPageToken: part.token,
        nextSyncToken: part.more ? undefined : 'CPDAlvWDx70C',
        items: part.map((n) => ({
          id: `e${n}`,
          created: created(n),
          updated: changed(n),
          iCalUID: `e${n}@example.com`,
        })),
      }
    },
    records: '/items',
    key: 'id',
    field: '/updated',
    param: 'updatedMin',
  },
  Greenhouse: {
    call: { path: '/v1/candidates', query: { per_page: 10 } },
    respond(request) {
      const part = page(request.query.page, 10, { since: request.query.updated_after })
      const link = `<${urlTo(request, { page: numberOf(request.query) + 1 })}>; rel="next",<${urlTo(request, { page: part.pages })}>; rel="last"`
      return answer(
        200,
        part.map((n) => ({ ...stamped(n), last_activity: created(n), application_ids: [n] })),
        part.more ? { link } : {},
      )
    },
    records: '/',
    ...usual,
    param: 'updated_after',
  },
  Keycloak: {
    call: { path: '/admin/realms/main/users', query: { max: 10 } },
    respond: ({ query }) =>
      cut(query.first, 10).map((n) => ({
        id: `u-${n}`,
        createdTimestamp: Date.parse(created(n)),
        username: `user${n}`,
        enabled: true,
      })),
    records: '/',
    key: 'id',
  },
  Lever: {
    call: { path: '/v1/opportunities', query: { limit: 10 } },
    respond({ query }) {
      const part = cut(offsetOf(query.offset), 10, { since: query.updated_at_start && Number(query.updated_at_start) })
      const data = part.map((n) => ({
        id: `o-${n}`,
        contact: `c-${n}`,
        createdAt: Date.parse(created(n)),
        updatedAt: millis(n),
        lastInteractionAt: millis(n + 1),
      }))
      return { data, hasNext: part.more, next: part.token }
    },
    records: '/data',
    key: 'id',
    field: '/updatedAt',
    param: 'updated_at_start',
  },
}
