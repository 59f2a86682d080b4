import { toProblem } from '../model/errors'
import { type SourceFile, within } from '../model/source-file'
import { Context, type Inputs } from './context'
import type { ConnectionReport } from './reports'
import { takeSample } from './sample'

/** Makes the connection's `test` call, or else the first call of its first sync, or else asks for its URL. */
export async function testConnection(file: SourceFile, inputs: Inputs): Promise<ConnectionReport> {
  const { source, locate } = file
  const [syncName, sync] = source.test ? [] : (Object.entries(source.syncs)[0] ?? [])
  const context = new Context(file, syncName ? { sync: syncName } : { connection: undefined }, inputs, true)
  const at = syncName ? within(locate, 'syncs', syncName, 'calls', 0) : within(locate, 'test')
  return context.guard(async () => {
    const started = performance.now()
    try {
      const { status, milliseconds, problem } = await takeSample(
        context,
        source.test ?? sync?.calls[0] ?? {},
        at,
        false,
      )
      return {
        ok: !problem,
        stages: [{ name: 'response', ok: !problem, milliseconds, detail: `Status ${status}` }],
        problem,
      }
    } catch (error) {
      const milliseconds = Math.round(performance.now() - started)
      return {
        ok: false,
        stages: [{ name: 'connect', ok: false, milliseconds, detail: 'No response' }],
        problem: toProblem(error),
      }
    }
  })
}
