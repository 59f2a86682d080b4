// What the benchmark times. Each is timed into a table that is already full, with every record changed, unless it says otherwise.
import type { Feed } from './api'

export interface Workload {
  name: string
  feed: Feed
  /** What it is compared with: the bare work on the same records, its latency, Node's start, or the plain load. */
  against: 'floor' | 'latency' | 'node' | 'plain'
  goal?: number
  call?: object
  table?: { key: string[]; write?: string; add?: object; children?: object }
  /** For each record of the feed, one child call to this one. */
  child?: Feed
  /** The tables that it must fill, with their rows. Default: `items`, with those of the feed. */
  rows?: Record<string, number>
  /** Loaded once, in place of the feed. */
  before?: Feed
  state?: 'empty' | 'unchanged'
  through?: 'tls' | 'embedded' | 'magritte' | 'api' | 'browser'
  /** Times the export of the loaded table instead. */
  exports?: string
  files?: number
}

export function workloadsAt(scale: number): Workload[] {
  const bulk = { pages: Math.ceil(300 * scale), size: 1000 }
  const key = ['id']
  const merge = { key, write: 'merge' }
  const onFloor = (name: string, feed: Feed, table = { key }): Workload[] => [
    { name, feed, table, against: 'floor', goal: 1.7 },
    { name: `${name}, merge`, feed, table: { ...table, write: 'merge' }, against: 'floor', goal: 2 },
  ]
  const variant = (name: string, more: Partial<Workload>, feed: Partial<Feed> = {}): Workload => ({
    name,
    feed: { ...bulk, ...feed },
    table: { key },
    against: 'plain',
    ...more,
  })
  const single = { paginate: { type: 'none' } }
  return [
    ...onFloor('plain', bulk),
    ...onFloor('wide and sparse', { ...bulk, shape: 'sparse' }),
    ...onFloor('deeply nested', { ...bulk, shape: 'nested' }),
    ...onFloor('long texts', { ...bulk, size: 300, shape: 'text' }),
    ...onFloor('arrays', { ...bulk, shape: 'arrays' }),
    ...onFloor('random keys', { ...bulk, shape: 'keyed' }, { key: ['uid'] }),
    {
      name: 'slow pages',
      feed: { pages: Math.ceil(200 * scale), size: 100, wait: 50 },
      call: { paginate: { type: 'page', param: 'page', totalPages: '/pages' } },
      against: 'latency',
      goal: 1.4,
    },
    {
      name: 'slow child calls',
      feed: { pages: 1, size: Math.ceil(500 * scale), wait: 20 },
      child: { pages: 1, size: 10, wait: 20 },
      against: 'latency',
      goal: 1.4,
    },
    { name: 'ten records', feed: { pages: 1, size: 10 }, call: single, against: 'node', goal: 7 },

    variant('first load', { state: 'empty' }),
    variant('nothing changed', { state: 'unchanged' }),
    variant('nothing changed, merge', { state: 'unchanged', table: merge }),
    variant('large responses', {}, { pages: Math.ceil(3 * scale), size: 100_000 }),
    variant('NDJSON', { goal: 3, call: { records: undefined } }, { format: 'ndjson' }),
    variant('CSV', { goal: 3, call: { records: undefined } }, { format: 'csv' }),
    variant('XML', { goal: 3, call: { records: '/data/item' } }, { format: 'xml' }),
    variant('HTML', { goal: 3, call: { format: 'html', records: undefined } }, { format: 'html' }),
    variant('gzip', {}, { gzip: true }),
    variant('TLS', { through: 'tls' }),
    variant('filter', { call: { filter: "record.total >= 0 and record.state != 'deleted'" } }),
    variant('computed columns', {
      table: {
        key,
        add: {
          gross: { value: '{{ record.total + record.tax }}' },
          label: { value: '{{ $uppercase(record.state) }}' },
        },
      },
    }),
    variant('incremental', { table: merge, call: { incremental: { field: '/updated_at' } } }),
    variant('child table', { table: { key, children: { lines: '/lines' } } }, { shape: 'arrays' }),
    variant('history', { table: { key, write: 'history' } }),
    variant('magritte loop', { through: 'magritte', rows: {}, files: bulk.pages }),
    variant('embedded database', { through: 'embedded' }),
    variant('from the HTTP API', { through: 'api' }),
    variant('from the browser', { through: 'browser' }),
    ...['csv', 'ndjson', 'parquet'].map((format) => variant(`export as ${format}`, { exports: format })),
    variant('many child calls', { child: { pages: 1, size: 6 } }, { pages: Math.ceil(50 * scale) }),
    variant(
      'raw files',
      { table: undefined, call: { file: true, records: undefined }, rows: {}, files: Math.ceil(3000 * scale) },
      { pages: Math.ceil(3000 * scale), size: 100 },
    ),
    {
      name: '1,000 changes in a large table',
      feed: { pages: 1, size: 1000 },
      before: { ...bulk, pages: 10 * bulk.pages },
      table: merge,
      call: { incremental: { field: '/updated_at' } },
      rows: { items: 10 * bulk.pages * bulk.size },
      against: 'node',
    },
  ]
}
