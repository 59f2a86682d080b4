import { syncOf, within } from '../model/source-file'
import { Runner } from './calls/runner'
import { Connections } from './connections'
import type { Context } from './context'
import type { Sink } from './sink'

/** Runs the calls of one sync, in order. */
export function runCalls(context: Context, syncName: string, sink: Sink): Promise<void> {
  const { file, scope } = context
  const runner = new Runner(context, new Connections(context).get, { sink })
  return runner.run(syncOf(file, syncName).calls, { ...scope, vars: {} }, within(file.locate, 'syncs', syncName))
}
