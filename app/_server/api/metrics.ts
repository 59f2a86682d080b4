import { z } from 'zod'
import { countRuns } from '@/lib/store/runs'
import { listSyncs, type SyncHealth } from '@/lib/store/syncs'
import { listWorkers } from '@/lib/store/workers'
import { endpoint } from './endpoint'

type Sample = [labels: Record<string, string>, value: number | null | undefined]

const escaped = (text: string) => text.replace(/["\\]/g, '\\$&').replaceAll('\n', '\\n')
const seconds = (time: Date | null) => time && time.getTime() / 1000

function gauge(name: string, help: string, samples: Sample[]): string {
  const lines = samples.flatMap(([labels, value]) => {
    const pairs = Object.entries(labels).map(([label, text]) => `${label}="${escaped(text)}"`)
    return typeof value === 'number' ? `inlet_${name}${pairs.length > 0 ? `{${pairs}}` : ''} ${value}\n` : []
  })
  return `# HELP inlet_${name} ${help}\n# TYPE inlet_${name} gauge\n${lines.join('')}`
}

export const getMetrics = endpoint(
  {
    method: 'GET',
    path: '/api/metrics',
    summary: 'Get metrics, for Prometheus',
    input: z.object({}),
    output: z.string(),
    text: 'text/plain; version=0.0.4',
  },
  async () => {
    const [runs, workers, syncs] = await Promise.all([countRuns(), listWorkers(), listSyncs()])
    const each = (read: (sync: SyncHealth) => number | null) =>
      syncs.map((sync): Sample => [{ source: sync.sourceName, sync: sync.sync }, read(sync)])
    return [
      gauge('workers', 'Workers that are alive.', [[{}, workers.length]]),
      gauge(
        'runs',
        'Runs that are queued or running.',
        Object.entries(runs).map(([status, count]) => [{ status }, count]),
      ),
      gauge(
        'sync_failures',
        'Failed runs since the last success.',
        each(({ failures }) => failures),
      ),
      gauge(
        'sync_paused',
        '1 if the sync is paused.',
        each(({ paused }) => Number(paused)),
      ),
      gauge(
        'sync_last_rows',
        'Rows loaded by the last run.',
        each(({ lastRows }) => lastRows),
      ),
      gauge(
        'sync_last_success_timestamp_seconds',
        'When a run last succeeded.',
        each(({ lastSuccessAt }) => seconds(lastSuccessAt)),
      ),
      gauge(
        'sync_next_run_timestamp_seconds',
        'When the schedule is next due.',
        each(({ nextRunAt }) => seconds(nextRunAt)),
      ),
    ].join('')
  },
)
