import type { Json } from '../../json/value'
import type { ConnectionName } from '../../model/connections'
import { placed } from '../../model/errors'
import type { Call } from '../../model/schema/call'
import { type Locate, within } from '../../model/source-file'
import type { Context } from '../context'
import type { Scope } from '../expression/evaluate'
import type { Connection } from '../http/connection'
import { methodOf } from '../http/draft'
import { createPaginator } from '../paginate/registry'
import { Walker } from '../paginate/walk'
import { RecordError } from '../shape/layout'
import type { Sink } from '../sink'
import { runExtractors } from './extract'
import { recordsOf } from './records'
import { RequestPlan, readsRecords } from './request-plan'

/** Runs calls, and hands their records to the sink. */
export class Runner {
  constructor(
    private readonly context: Context,
    private readonly connectionOf: (name: ConnectionName) => Promise<Connection>,
    private readonly options: { sink?: Sink; signsIn?: boolean },
  ) {}

  async run(calls: Call[], scope: Scope, locate: Locate): Promise<void> {
    for (const [index, call] of calls.entries()) {
      const plan = new RequestPlan(
        call,
        await this.connectionOf(call.connection),
        within(locate, 'calls', index),
        this.options.signsIn,
      )
      await this.walk(plan, scope).catch((error) => Promise.reject(placed(error, plan.locate('paginate'))))
    }
  }

  private async walk(plan: RequestPlan, scope: Scope): Promise<void> {
    const { call, connection, locate } = plan
    const { tally, signal, masker } = this.context
    const { sink } = this.options
    const label = `${methodOf(call)} ${call.path ?? '/'}`
    const config = call.paginate ?? (call.table ? undefined : { type: 'none' as const })
    const walker = new Walker({
      paginator: await createPaginator(config, scope),
      config: config ?? {},
      scope,
      ahead: sink?.wantsMore || call.delay || call.extract ? 0 : connection.parts.config.concurrency,
      wantsMore: (pages) => sink?.wantsMore?.(call.table?.name, pages),
      signal,
      async fetch(position, signal) {
        const reply = await plan.send(scope, position, signal)
        if (reply.isIgnored || plan.policy.endStatuses.includes(reply.status))
          return { reply, records: [], nothing: `the API answered ${reply.status}` }
        try {
          return { reply, records: readsRecords(call) ? recordsOf(reply, call.records) : [] }
        } catch (error) {
          throw placed(error, locate('records'))
        }
      },
      load: async ({ reply, records }) => {
        await runExtractors(call.extract, reply, scope, masker, locate)
        await this.load(plan, records)
      },
      onMoved: () =>
        tally.warn(
          `The data of ${label} moved while it was read, so a record may be doubled or missing. Sort by a field that does not change, or set a key.`,
        ),
    })
    const result = await walker.walk()
    if (sink) tally.addWalk(locate().path.join('/'), { call: label, ...result })
  }

  private async load({ call, locate }: RequestPlan, records: Json[]): Promise<void> {
    const { sink } = this.options
    if (!call.table || !sink) return
    const { tally, masker } = this.context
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
}
