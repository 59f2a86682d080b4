// Model-labelled shapes on which the detector's rules were not tuned. None is a recording.
import { answer } from '../../api'
import { changed, created, cut, hex, logged, offsetOf, page, spaced, tokenOf, uuid, xml } from '../simulate'

export default {
  Databricks: {
    call: { path: '/api/2.1/jobs/runs/list' },
    respond({ query }) {
      const part = cut(query.page_token ? offsetOf(query.page_token) : query.offset, query.limit ?? 20)
      const runs = part.map((n) => ({
        job_id: 11223344 + (n % 4),
        run_id: 455644833 - n * 17,
        number_in_job: 455644833 - n * 17,
        original_attempt_run_id: 455644833 - n * 17,
        state: { life_cycle_state: n === 1 ? 'RUNNING' : 'TERMINATED' },
        start_time: Date.parse(logged(n)),
        end_time: n === 1 ? 0 : Date.parse(logged(n)) + 60000,
        run_name: 'Nightly',
      }))
      return {
        runs: runs.length ? runs : undefined,
        has_more: part.more,
        next_page_token: part.token,
        prev_page_token: part.start ? tokenOf(Math.max(0, part.start - 20)) : undefined,
      }
    },
    records: '/runs',
    key: 'run_id',
  },
  'dbt Cloud': {
    call: { path: '/api/v2/accounts/1/runs/' },
    respond({ query }) {
      const limit = Number(query.limit ?? 100)
      const part = cut(query.offset, limit, { count: 230 })
      const data = part.map((n) => ({
        id: 5000 + n,
        trigger_id: 8000 + n,
        account_id: 1,
        project_id: 7,
        job_definition_id: n % 5,
        status: 10,
        git_sha: hex(n % 30, 40),
        created_at: `${spaced(created(n))}.000000+00:00`,
        updated_at: `${spaced(changed(n))}.000000+00:00`,
        finished_at: `${spaced(created(n + 1))}.000000+00:00`,
        run_steps: [],
      }))
      return {
        status: { code: 200, is_success: true, user_message: 'Success!', developer_message: '' },
        data,
        extra: {
          filters: { account_id: 1, limit, offset: part.start },
          order_by: 'id',
          pagination: { count: data.length, total_count: part.total },
        },
      }
    },
    records: '/data',
    key: 'id',
    field: '/updated_at',
    count: 230,
  },
  Fivetran: {
    call: { path: '/v1/connections' },
    respond({ query }) {
      const part = cut(offsetOf(query.cursor), query.limit ?? 100, { count: 230 })
      const items = part.map((n) => ({
        id: `speak_${hex(n, 8)}`,
        group_id: 'projected_sickle',
        service: 'postgres',
        schema: `source_${n}`,
        created_at: created(n),
        succeeded_at: changed(n),
        failed_at: null,
        sync_frequency: 360,
        status: { setup_state: 'connected', update_state: 'on_schedule', tasks: [], warnings: [] },
      }))
      return { code: 'Success', data: { items, next_cursor: part.token } }
    },
    records: '/data/items',
    key: 'id',
    count: 230,
  },
  Tableau: {
    call: { path: '/api/3.22/sites/9a8b7c6d/workbooks', headers: { Accept: 'application/json' } },
    respond({ query }) {
      const pageSize = query.pageSize ?? '100'
      const part = page(query.pageNumber, pageSize, {
        count: 230,
        since: /^updatedAt:gte?:(.+)/.exec(query.filter)?.[1],
      })
      if (part.start && part.start >= part.total)
        return answer(400, { error: { summary: 'Bad Request', detail: 'Invalid page number', code: '400006' } })
      const workbook = part.map((n) => ({
        project: { id: uuid(`project${n % 4}`), name: 'Sales' },
        owner: { id: uuid('owner') },
        tags: {},
        id: uuid(n),
        name: `Workbook ${n}`,
        contentUrl: `Workbook${n}`,
        size: '1',
        createdAt: created(n),
        updatedAt: changed(n),
      }))
      return {
        pagination: { pageNumber: query.pageNumber ?? '1', pageSize, totalAvailable: `${part.total}` },
        workbooks: workbook.length ? { workbook } : {},
      }
    },
    records: '/workbooks/workbook',
    key: 'id',
    field: '/updatedAt',
    param: 'filter',
    count: 230,
  },
  'Azure Blob Storage': {
    call: { path: '/exports', query: { restype: 'container', comp: 'list', maxresults: 20 } },
    respond({ query }) {
      const part = cut(offsetOf(query.marker || null), query.maxresults ?? 5000)
      const time = (iso) => new Date(iso).toUTCString()
      const blobs = part.map(
        (n) =>
          `<Blob><Name>part-${n}.csv</Name><Properties><Creation-Time>${time(created(n))}</Creation-Time><Last-Modified>${time(changed(n))}</Last-Modified><Etag>0x8D${hex(n, 13)}</Etag><Content-Length>${n * 100}</Content-Length></Properties></Blob>`,
      )
      return xml(
        `<EnumerationResults ContainerName="exports">${query.marker ? `<Marker>${query.marker}</Marker>` : ''}<MaxResults>${query.maxresults}</MaxResults><Blobs>${blobs.join('')}</Blobs><NextMarker>${part.token ?? ''}</NextMarker></EnumerationResults>`,
      )
    },
    records: '/EnumerationResults/Blobs/Blob',
    key: 'name',
    field: '/Properties/Last-Modified',
  },
  BigQuery: {
    call: { path: '/bigquery/v2/projects/acme/datasets/sales/tables' },
    respond({ query }) {
      const part = cut(offsetOf(query.pageToken), query.maxResults ?? 50, { count: 120 })
      const tables = part.map((n) => ({
        kind: 'bigquery#table',
        id: `acme:sales.table_${n}`,
        tableReference: { projectId: 'acme', datasetId: 'sales', tableId: `table_${n}` },
        type: 'TABLE',
        creationTime: `${Date.parse(created(n))}`,
      }))
      return {
        kind: 'bigquery#tableList',
        etag: hex(part.start),
        nextPageToken: part.token,
        tables,
        totalItems: part.total,
      }
    },
    records: '/tables',
    key: 'id',
    count: 120,
  },
}
