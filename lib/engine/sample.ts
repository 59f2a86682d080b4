import { placed, placing, toProblem } from '../model/errors'
import type { Call } from '../model/schema/call'
import { type Locate, type SourceFile, syncOf, within } from '../model/source-file'
import { openReply, timeoutOf } from './calls/exchange'
import { readingOf } from './calls/reading'
import { RequestPlan } from './calls/request-plan'
import { judge } from './calls/verdict'
import { Connections } from './connections'
import { Context, type Inputs } from './context'
import { hrefOf } from './http/address'
import { createPaginator } from './paginate/registry'
import type { Sample } from './reports'
import { showReply } from './show-reply'

/** The first response of a sync's first call, whatever its status. */
export async function sampleCall(file: SourceFile, syncName: string, inputs: Inputs): Promise<Sample> {
  const context = new Context(file, { sync: syncName }, inputs, true)
  const call = syncOf(file, syncName).calls[0] as Call
  return context.guard(() => takeSample(context, call, within(file.locate, 'syncs', syncName, 'calls', 0), true))
}

/** Sends a call's first request once. */
async function takeSample(context: Context, call: Call, locate: Locate, needsBody: boolean): Promise<Sample> {
  const { signal } = context
  const scope = { ...context.scope, vars: {} }
  const connection = await new Connections(context).get(call.connection)
  const plan = new RequestPlan(call, connection, locate)
  const drafter = plan.drafter(scope, (await createPaginator(call.paginate, scope)).first)
  const started = performance.now()
  const response = await connection
    .attempt(drafter, { timeout: timeoutOf(plan.policy.rules), signal })
    .catch(placing(connection.parts.locate, 'url'))
  const milliseconds = Math.round(performance.now() - started)
  const reply = await openReply(response, context, readingOf({ records: '', ...call }))
  const verdict = await judge(reply, { ...plan.policy, needsBody }, scope)
  return {
    method: response.request.method,
    url: hrefOf(response.request.address),
    status: response.status,
    headers: Object.keys(response.headers).map((name) => [
      name,
      name === 'set-cookie' ? '(hidden)' : (reply.header(name) ?? ''),
    ]),
    ...showReply(reply),
    milliseconds,
    problem: 'error' in verdict ? toProblem(placed(verdict.error, locate())) : undefined,
  }
}
