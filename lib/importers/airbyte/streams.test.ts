import { describe, expect, test } from 'vitest'
import {
  addFields,
  importFor,
  manifest,
  NOW,
  option,
  paginator,
  runManifest,
  stream,
  substream,
} from '../../../test/airbyte'
import { answer, numbered } from '../../../test/api'
import { useWarehouse } from '../../../test/warehouse'
import { runSync } from '../../warehouse/run-sync'

describe('records', () => {
  const at = (...field_path) => [stream('items', { selector: { extractor: { field_path } } })]

  test.each([
    [['data', '*', 'node'], { data: [{ node: { id: 1 } }, { node: { id: 2 } }] }, [1, 2]],
    [['item'], [{ item: { id: 1 } }, { item: { id: 2 } }], [1, 2]],
    [[], { id: 1, lines: [{ id: 2 }], has_more: true }, [1]],
    [['data'], { other: 1 }, []],
    [[], {}, []],
  ])('at %j of %j', async (path, response, expected) => {
    expect((await runManifest(() => response, at(...path))).ids('items')).toEqual(expected)
  })

  test.each([
    ['XmlDecoder', ['list', 'item'], '<list><item><id>1</id></item><item><id>2</id></item></list>'],
    ['JsonlDecoder', [], '{"id":1}\n{"id":2}\n'],
    ['CsvDecoder', [], 'id,name\n1,a\n2,b\n'],
  ])('by %s', async (type, field_path, body) => {
    const streams = [stream('items', { retriever: { decoder: { type } }, selector: { extractor: { field_path } } })]
    expect((await runManifest(() => answer(200, body), streams)).ids('items')).toEqual([1, 2])
  })

  test('are filtered, then transformed in order', async () => {
    const transformations = [
      addFields({
        name: '{{ record.name | upper }}',
        'meta.label': '{{ record.name }}!',
        city: '{{ record.address.city }}',
      }),
      { type: 'RemoveFields', field_pointers: [['address'], ['**', 'pin']] },
    ]
    const selector = { record_filter: { condition: "{{ record.name != 'bo' }}" } }
    const data = [
      { id: 1, name: 'ada', address: { city: 'Oslo' }, card: { pin: 1, kind: 'x' } },
      { id: 2, name: 'bo' },
    ]
    const { tables } = await runManifest(() => ({ data }), [stream('items', { transformations, selector })])
    expect(tables.items).toEqual([{ id: '1', name: 'ADA', meta_label: 'ADA!', city: 'Oslo', card_kind: 'x' }])
  })
})

describe('routers', () => {
  const child = (name, path, router, more = {}) =>
    stream(name, { requester: { path }, retriever: { partition_router: router }, ...more })
  const teams = stream('teams', { primary_key: 'id' })
  const ofTeams = substream({ stream: teams, partition_field: 'team' })
  const two = () => ({ data: numbered(1, 2) })

  test('a parent is read once for all its substreams, and a grandchild sees both above it', async () => {
    const boards = child('boards', '/teams/{{ stream_partition.team }}/boards', ofTeams)
    const cards = child(
      'cards',
      '/teams/{{ stream_slice.parent_slice.team }}/cards',
      substream({ stream: boards, partition_field: 'board', request_option: option('board') }),
    )
    const people = child('people', '/teams/{{ stream_partition.team }}/people', ofTeams)
    const { urls, tables } = await runManifest(two, [cards, people, teams])
    expect(Object.keys(tables).sort()).toEqual(['cards', 'people', 'teams'])
    expect(urls.filter((url) => url === '/v1/teams')).toHaveLength(1)
    expect(urls.filter((url) => url.includes('cards')).sort()).toEqual(
      [1, 2].flatMap((team) => [1, 2].map((board) => `/v1/teams/${team}/cards?board=${board}`)),
    )
  })

  test('a parent key may be an added field, and a parent without it is passed over', async () => {
    const parent = stream('teams', { transformations: [addFields({ ref: '{{ record.link.ref }}' })] })
    const router = substream({ stream: parent, parent_key: 'ref', partition_field: 'ref', extra_fields: [['id']] })
    const streams = [child('people', '/{{ stream_slice.ref }}/people?of={{ stream_slice.extra_fields.id }}', router)]
    const { urls } = await runManifest(() => ({ data: [{ id: 1, link: { ref: 'teams/a' } }, { id: 2 }] }), streams)
    expect(urls).toEqual(['/v1/teams', '/v1/teams/a/people?of=1'])
  })

  test('routers multiply, and the parents of one router add up', async () => {
    const list = (cursor_field, values) => ({
      type: 'ListPartitionRouter',
      cursor_field,
      values,
      request_option: option(cursor_field),
    })
    const owners = substream(
      { stream: teams, partition_field: 'owner' },
      { stream: stream('users'), partition_field: 'owner' },
    )
    const files = child('files', '/files/{{ stream_partition.owner }}', [
      list('kind', ['a', 'b']),
      owners,
      list('year', "{{ ['2024'] }}"),
    ])
    const { urls, tables } = await runManifest(({ path }) => ({ data: [{ id: path.slice(4) }] }), [files])
    expect(urls.filter((url) => url.includes('files')).sort()).toEqual(
      ['teams', 'users'].flatMap((owner) => ['a', 'b'].map((kind) => `/v1/files/${owner}?kind=${kind}&year=2024`)),
    )
    expect(tables.files).toHaveLength(4)
  })
})

describe('in a database', () => {
  const newSource = useWarehouse()
  async function open(handler, streams) {
    const { name, pool, rows } = await newSource()
    const { api, file } = await importFor(handler, manifest(streams))
    async function run() {
      api.requests.length = 0
      for (const sync of Object.keys(file.source.syncs))
        await runSync(pool, { ...file, source: { ...file.source, name } }, sync, { secrets: {}, time: NOW })
      return api.requests.map(({ url }) => decodeURIComponent(url).slice(4)).sort()
    }
    return { run, rows }
  }
  const cursor = (more = {}) => ({
    type: 'DatetimeBasedCursor',
    cursor_field: 'at',
    cursor_datetime_formats: ['%Y-%m-%dT%H:%M:%S%z'],
    datetime_format: '%Y-%m-%d %H:%M',
    start_datetime: { type: 'MinMaxDatetime', datetime: '2024-01-01', datetime_format: '%Y-%m-%d' },
    start_time_option: option('from'),
    ...more,
  })
  const items = (more, rest = {}) => stream('items', { primary_key: 'id', incremental_sync: cursor(more), ...rest })
  const changed = () => ({ data: [{ id: 1, at: '2024-02-20T12:00:00+02:00' }] })
  const stepped = {
    step: 'P1M',
    cursor_granularity: 'PT1M',
    end_time_option: option('to'),
    end_datetime: '2024-02-25 00:00',
  }
  const MONTHS = ['items?from=2024-01-01 00:00&to=2024-01-31 23:59', 'items?from=2024-02-01 00:00&to=2024-02-25 00:00']

  test('the next run starts at the newest record, in UTC, less the lookback', async () => {
    const { run } = await open(changed, [items({ lookback_window: 'P1D' })])
    expect(await run()).toEqual(['items?from=2024-01-01 00:00'])
    expect(await run()).toEqual(['items?from=2024-02-19 10:00'])
  })

  test('steps stop at the end date', async () => {
    const { run } = await open(changed, [items(stepped)])
    expect(await run()).toEqual(MONTHS)
    expect(await run()).toEqual(['items?from=2024-02-20 10:00&to=2024-02-25 00:00'])
  })

  test('with a cursor field that the API does not send, every run reads all the steps', async () => {
    const transformations = [addFields({ at: '{{ stream_interval.end_time }}' })]
    const { run, rows } = await open(
      ({ query }) => ({ data: [{ id: query.from }] }),
      [items(stepped, { transformations })],
    )
    expect([await run(), await run()]).toEqual([MONTHS, MONTHS])
    expect(await rows('SELECT at::text FROM shop.items ORDER BY 1')).toEqual([
      expect.stringContaining('2024-01-31 23:59'),
      expect.stringContaining('2024-02-25 00:00'),
    ])
  })

  test.each([
    [false, 'items?from=2024-01-01 00:00'],
    [true, 'items?from=2024-02-20 10:00'],
  ])('with incremental_dependency %s, a parent is next read as %s', async (incremental_dependency, url) => {
    const partition_router = substream({ stream: items(), partition_field: 'id', incremental_dependency })
    const { run } = await open(changed, [
      items(),
      stream('notes', { requester: { path: 'notes/{{ stream_slice.id }}' }, retriever: { partition_router } }),
    ])
    await run()
    expect(await run()).toEqual([url, 'notes/1'])
  })

  test('a feed is read back to the saved position, and a client-side cursor drops what is older', async () => {
    const data = ['2024-03-01', '2024-02-01', '2023-12-01', '2023-11-01'].map((day, index) => ({
      id: index,
      at: `${day}T00:00:00Z`,
    }))
    const retriever = paginator({ type: 'CursorPagination', cursor_value: '{{ response.next }}' }, option('p'))
    const feed = items(
      { start_time_option: undefined, is_data_feed: true, is_client_side_incremental: true },
      { retriever },
    )
    const { run, rows } = await open(({ query: { p = 0 } }) => ({ data: [data[p]], next: Number(p) + 1 }), [feed])
    expect([(await run()).length, (await run()).length]).toEqual([3, 2])
    expect(await rows('SELECT id FROM shop.items ORDER BY 1')).toEqual(['0', '1'])
  })

  test('a counting cursor goes on from the highest number', async () => {
    const incremental_sync = {
      type: 'IncrementingCountCursor',
      cursor_field: 'id',
      start_value: 0,
      start_value_option: option('after'),
    }
    const { run } = await open(() => ({ data: numbered(8, 10) }), [stream('items', { incremental_sync })])
    expect([await run(), await run()]).toEqual([['items?after=0'], ['items?after=10']])
  })

  test('a key that is made up from the clock loses no record', async () => {
    const transformations = [addFields({ uuid: '{{ now_utc() }}' })]
    const { run, rows } = await open(
      () => ({ data: numbered(1, 3) }),
      [stream('items', { primary_key: 'uuid', transformations })],
    )
    await run()
    expect(await rows('SELECT count(*) FROM shop.items')).toEqual(['3'])
  })

  test('records that share a key under different parents or list items are all kept', async () => {
    const teams = stream('teams', { primary_key: 'id' })
    const routers = [
      substream({ stream: teams, partition_field: 'team', request_option: option('team') }),
      { type: 'ListPartitionRouter', cursor_field: 'role', values: ['a', 'b'], request_option: option('role') },
    ]
    const { run, rows } = await open(
      () => ({ data: numbered(1, 2) }),
      [teams, stream('people', { primary_key: ['id'], retriever: { partition_router: routers } })],
    )
    await run()
    expect(await rows('SELECT count(*), count(DISTINCT (id, _parent_id, _role)) FROM shop.people')).toEqual(['8|8'])
  })
})
