import { textOf } from '../../json/stringify'
import { placed } from '../../model/errors'
import type { Call } from '../../model/schema/call'
import type { Locate } from '../../model/source-file'
import type { Scope } from '../expression/evaluate'
import type { Connection } from '../http/connection'
import { type Draft, draftRequest, methodOf } from '../http/draft'
import type { Position } from '../paginate/paginator'
import type { Fetched } from '../paginate/walk'
import { exchange, type Policy } from './exchange'
import { recordsOf } from './records'

/** How one call asks for a page and reads the answer. */
export class RequestPlan {
  readonly policy: Policy

  constructor(
    readonly call: Call,
    readonly connection: Connection,
    readonly locate: Locate,
  ) {
    const readsRecords = Boolean(call.table ?? call.paginate ?? call.records)
    const isRead = readsRecords || ['GET', 'HEAD'].includes(methodOf(call))
    this.policy = {
      rules: { ...connection.config, ...call },
      repeatable: isRead || call.retries !== undefined,
      endStatuses: call.paginate?.stopOnStatus ?? [],
      needsBody: readsRecords,
      loadsRecords: call.table !== undefined,
    }
  }

  async draft(scope: Scope, position: Position): Promise<Draft> {
    const { call, connection, locate } = this
    const draft = await draftRequest(call, connection.base.headers, { ...scope, page: position.value }, locate)
    if (position.link) return { ...draft, target: position.link, query: [] }
    const { paginate } = call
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

  async fetch(scope: Scope, position: Position, signal: AbortSignal): Promise<Fetched> {
    const { call, connection, policy, locate } = this
    const reply = await exchange(connection, await this.draft(scope, position), policy, signal).catch((error) => {
      throw placed(error, error.code === 'network' ? connection.locate('url') : locate())
    })
    if (policy.endStatuses.includes(reply.status))
      return { reply, records: [], nothing: `the API answered ${reply.status}` }
    try {
      return { reply, records: policy.needsBody ? recordsOf(reply, call.records) : [] }
    } catch (error) {
      throw placed(error, locate('records'))
    }
  }
}
