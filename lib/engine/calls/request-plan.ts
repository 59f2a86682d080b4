import { textOf } from '../../json/stringify'
import type { JsonObject } from '../../json/value'
import { placed } from '../../model/errors'
import type { Call } from '../../model/schema/call'
import type { Locate } from '../../model/source-file'
import { parseDuration } from '../../model/syntax/duration'
import type { Reply } from '../decode/reply'
import type { Scope } from '../expression/evaluate'
import type { Connection, Drafter } from '../http/connection'
import { draftRequest, methodOf } from '../http/draft'
import { Gate } from '../http/gate'
import type { Position } from '../paginate/paginator'
import { exchange, type Policy } from './exchange'

/** Whether a call only reads, so that it can be sent again, or early. */
export function isRead(call: Call): boolean {
  return ['GET', 'HEAD'].includes(methodOf(call)) || (methodOf(call) === 'POST' && readsRecords(call))
}

export function readsRecords(call: Call): boolean {
  return Boolean(call.table ?? call.paginate ?? call.records)
}

/** How one call sends its requests. */
export class RequestPlan {
  readonly policy: Policy
  private readonly serial = new Gate(1)
  private readyAt = 0

  constructor(
    readonly call: Call,
    readonly connection: Connection,
    readonly locate: Locate,
    signsIn = false,
  ) {
    const readsBody = Object.values(call.extract ?? {}).some(
      (each) => typeof each === 'string' || (each.path !== undefined && !each.optional && !each.from),
    )
    this.policy = {
      rules: { ...connection.parts.config, ...call },
      repeatable: isRead(call) || signsIn || call.retries !== undefined,
      endStatuses: call.paginate?.stopOnStatus ?? [],
      needsBody: readsRecords(call) || readsBody,
      loadsRecords: call.table !== undefined,
    }
  }

  drafter(scope: Scope, position: Position): Drafter {
    const { call, locate } = this
    const { paginate } = call
    return async (base) => {
      const vars = { ...base.vars, ...(scope.vars as JsonObject) }
      const draft = await draftRequest(call, base.headers, { ...scope, vars, page: position.value }, locate)
      if (position.link) return { ...draft, target: position.link, query: [] }
      const paging = [
        [paginate && 'param' in paginate ? paginate.param : undefined, position.value],
        [paginate?.sizeParam, paginate?.size],
      ] as const
      for (const [name, value] of paging) {
        if (name === undefined || value == null) continue
        draft.query = [...draft.query.filter(([other]) => other !== name), [name, textOf(value)]]
      }
      return draft
    }
  }

  async send(scope: Scope, position: Position, signal: AbortSignal): Promise<Reply> {
    const { call, connection, policy, locate } = this
    const send = () =>
      exchange(
        connection,
        this.drafter(scope, position),
        policy,
        { ...scope, page: position.value },
        { sending: signal, waiting: signal },
      ).catch((error) => {
        throw placed(error, error.code === 'network' ? connection.parts.locate('url') : locate())
      })
    const { delay } = call
    if (delay === undefined) return send()
    return this.serial.pass(signal, async () => {
      await connection.parts.context.waitUntil(this.readyAt, 'the delay between requests', signal)
      const reply = await send()
      this.readyAt = Date.now() + parseDuration(delay)
      return reply
    })
  }
}
