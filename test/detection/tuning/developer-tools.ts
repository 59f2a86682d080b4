// Model-labelled shapes on which the detector's rules were not tuned. None is a recording.
import { answer } from '../../api'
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
  urlTo,
  uuid,
} from '../simulate'

export default {
  Jenkins: {
    call: { path: '/job/app/api/json', query: { tree: 'name,allBuilds[id,number,result,timestamp,duration,url]' } },
    respond: () => ({
      _class: 'hudson.model.FreeStyleProject',
      name: 'app',
      allBuilds: cut(0, 47).map((n) => ({
        _class: 'hudson.model.FreeStyleBuild',
        duration: 4000 + (n % 9),
        id: `${48 - n}`,
        number: 48 - n,
        result: n === 1 ? null : 'SUCCESS',
        timestamp: Date.parse(logged(n)),
        url: `https://example.com/job/app/${48 - n}/`,
      })),
    }),
    // A build gets its result after its timestamp.
    records: '/allBuilds',
    key: 'id',
  },
  Buildkite: {
    call: { path: '/v2/organizations/acme/builds' },
    respond(request) {
      const { query } = request
      const part = page(query.page, query.per_page ?? 30)
      const link = (to, rel) => `<${urlTo(request, { page: to })}>; rel="${rel}"`
      const builds = part.map((n) => ({
        id: uuid(n),
        graphql_id: btoa(`Build---${uuid(n)}`),
        number: 30 - Math.floor(n / 2),
        state: n === 1 ? 'running' : 'passed',
        commit: hex(`commit${n}`, 40),
        branch: 'main',
        created_at: logged(n),
        started_at: logged(n),
        finished_at: n === 1 ? null : logged(n).replace('T00', 'T01'),
        jobs: [{ id: uuid(`job${n}`), type: 'script' }],
        pipeline: { slug: n % 2 ? 'app' : 'site' },
      }))
      return answer(
        200,
        builds,
        part.more ? { link: `${link(numberOf(query) + 1, 'next')}, ${link(part.pages, 'last')}` } : {},
      )
    },
    records: '/',
    key: 'id',
  },
  Snyk: {
    call: { path: '/rest/orgs/4a18d42f/issues', query: { version: '2024-01-23' } },
    respond(request) {
      const { query } = request
      const part = cut(offsetOf(query.starting_after), query.limit ?? 10, { since: query.updated_after })
      const data = part.map((n) => ({
        id: uuid(n),
        type: 'issue',
        attributes: {
          key: `SNYK-JS-LODASH-${n % 9}`,
          title: 'Prototype pollution',
          created_at: created(n),
          updated_at: changed(n),
          effective_severity_level: 'high',
          status: 'open',
        },
        relationships: { scan_item: { data: { id: uuid(`project${n % 5}`), type: 'project' } } },
      }))
      return answer(
        200,
        {
          jsonapi: { version: '1.0' },
          links: { self: linkTo(request, {}), next: part.token && linkTo(request, { starting_after: part.token }) },
          data,
        },
        { 'content-type': 'application/vnd.api+json' },
      )
    },
    records: '/data',
    key: 'id',
    field: '/attributes/updated_at',
    param: 'updated_after',
  },
  LaunchDarkly: {
    call: { path: '/api/v2/flags/default' },
    respond(request) {
      const limit = Number(request.query.limit ?? 20)
      const part = cut(request.query.offset, limit)
      const link = (offset) => ({ href: linkTo(request, { limit, offset }), type: 'application/json' })
      const items = part.map((n) => ({
        name: `Flag ${n}`,
        kind: 'boolean',
        key: `flag-${n}`,
        _version: 1 + (n % 4),
        creationDate: Date.parse(created(n)),
        variations: [
          { _id: uuid(`on${n}`), value: true },
          { _id: uuid(`off${n}`), value: false },
        ],
        temporary: true,
        tags: [],
        maintainerId: hex(n % 3),
        archived: false,
      }))
      return {
        items,
        _links: { self: link(part.start), next: part.more ? link(part.end) : undefined },
        totalCount: part.total,
      }
    },
    records: '/items',
    key: 'key',
  },
  'HCP Terraform': {
    call: { path: '/api/v2/organizations/acme/workspaces' },
    respond(request) {
      const size = Number(request.query['page[size]'] ?? 20)
      const number = numberOf(request.query, 'page[number]')
      const part = page(number, size)
      const link = (to) => urlTo(request, { 'page[number]': to, 'page[size]': size })
      const data = part.map((n) => ({
        id: `ws-${hex(n, 16)}`,
        type: 'workspaces',
        attributes: {
          name: `stack-${n}`,
          'created-at': ending(created(n), '.000Z'),
          'latest-change-at': ending(created(n + 30), '.000Z'),
          'updated-at': ending(changed(n), '.000Z'),
          locked: false,
        },
      }))
      const pagination = {
        'current-page': number,
        'page-size': size,
        'prev-page': number > 1 ? number - 1 : null,
        'next-page': part.more ? number + 1 : null,
        'total-pages': part.pages,
        'total-count': part.total,
      }
      return answer(
        200,
        {
          data,
          links: {
            self: link(number),
            first: link(1),
            next: part.more ? link(number + 1) : null,
            last: link(part.pages),
          },
          meta: { pagination },
        },
        { 'content-type': 'application/vnd.api+json' },
      )
    },
    records: '/data',
    key: 'id',
    field: '/attributes/updated-at',
  },
  'AWS CloudTrail': {
    call: {
      method: 'POST',
      path: '/',
      headers: { 'X-Amz-Target': 'CloudTrail_20131101.LookupEvents', 'Content-Type': 'application/x-amz-json-1.1' },
      json: { MaxResults: 20 },
    },
    respond({ json }) {
      const part = cut(offsetOf(json.NextToken), json.MaxResults ?? 50, {
        since: json.StartTime && json.StartTime * 1000,
        time: logged,
      })
      const Events = part.map((n) => ({
        CloudTrailEvent: JSON.stringify({ eventVersion: '1.08', eventID: uuid(n) }),
        EventId: uuid(n),
        EventName: 'AssumeRole',
        EventSource: 'sts.amazonaws.com',
        EventTime: epoch(logged(n)),
        ReadOnly: 'true',
        Resources: [],
        Username: 'deploy',
      }))
      return answer(200, { Events, NextToken: part.token }, { 'content-type': 'application/x-amz-json-1.1' })
    },
    records: '/Events',
    key: 'event_id',
    field: '/EventTime',
    param: 'StartTime',
  },
}
