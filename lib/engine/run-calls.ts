import { syncOf, within } from '../model/source-file'
import { RequestPlan } from './calls/request-plan'
import { runCall } from './calls/run-call'
import type { Context } from './context'
import { Connection } from './http/connection'
import type { Sink } from './sink'

/** Runs the calls of one sync, in order. */
export async function runCalls(context: Context, syncName: string, sink: Sink): Promise<void> {
  const { file, scope } = context
  const connection = await Connection.open(file.source, file.locate, context)
  for (const [index, call] of syncOf(file, syncName).calls.entries()) {
    await runCall(
      new RequestPlan(call, connection, within(file.locate, 'syncs', syncName, 'calls', index)),
      scope,
      sink,
    )
  }
}
