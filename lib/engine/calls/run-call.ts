import type { Json } from '../../json/value'
import { placed } from '../../model/errors'
import type { Scope } from '../expression/evaluate'
import { methodOf } from '../http/draft'
import { createPaginator } from '../paginate/registry'
import { Walker } from '../paginate/walk'
import { RecordError } from '../shape/layout'
import type { Sink } from '../sink'
import type { RequestPlan } from './request-plan'

/** Walks the pages of one call and hands their records to the sink. */
export async function runCall(plan: RequestPlan, scope: Scope, sink: Sink): Promise<void> {
  const { call, connection, locate } = plan
  const { tally, signal } = connection.context
  const label = `${methodOf(call)} ${call.path ?? '/'}`
  const config = call.paginate ?? (call.table ? undefined : { type: 'none' as const })
  try {
    const walker = new Walker({
      paginator: await createPaginator(config, scope),
      config: config ?? {},
      scope,
      ahead: sink.wantsMore ? 0 : connection.config.concurrency,
      wantsMore: (pages) => sink.wantsMore?.(call.table?.name, pages),
      signal,
      fetch: (position, signal) => plan.fetch(scope, position, signal),
      load: ({ records }) => load(plan, records, sink),
      onMoved: () =>
        tally.warn(
          `The data of ${label} moved while it was read, so a record may be doubled or missing. Sort by a field that does not change, or set a key.`,
        ),
    })
    tally.addWalk(locate().path.join('/'), { call: label, ...(await walker.walk()) })
  } catch (error) {
    throw placed(error, locate('paginate'))
  }
}

async function load({ call, connection, locate }: RequestPlan, records: Json[], sink: Sink): Promise<void> {
  if (!call.table) return
  const { tally, masker } = connection.context
  const layout = sink.layoutOf(call.table.name)
  try {
    const rows = layout.shape(records)
    tally.rows += rows.length
    await sink.write(layout, rows)
  } catch (error) {
    if (error instanceof RecordError) error.message += `: ${masker.excerpt(error.record)}`
    throw placed(error, locate('table'))
  }
}
