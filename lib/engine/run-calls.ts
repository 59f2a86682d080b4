import type { JsonObject } from '../json/value'
import { allCalls } from '../model/all-calls'
import { placing } from '../model/errors'
import { syncOf, within } from '../model/source-file'
import { planTables, type TablePlan } from '../model/tables'
import type { Bookmark } from './calls/bookmark'
import { hideValue } from './calls/extract'
import type { Frame } from './calls/frame'
import { CallPlan } from './calls/plan'
import { runSequence } from './calls/run-call'
import { Connections } from './connections'
import type { Context } from './context'
import { renderJson } from './expression/render'
import { positionNamesOf } from './incremental/positions'
import type { Sink } from './sink'

/** Runs the calls of one sync, starting from its saved state, and gives the state to save. */
export async function runCalls(
  context: Context,
  syncName: string,
  sink: Sink,
  saved: JsonObject = {},
  resume?: Bookmark,
): Promise<JsonObject> {
  const sync = syncOf(context.file, syncName)
  const locate = within(context.file.locate, 'syncs', syncName)
  const before: JsonObject = {}
  for (const [name, initial] of Object.entries(sync.state ?? {})) {
    before[name] = saved[name] ?? (await renderJson(initial, context.scope).catch(placing(locate, 'state', name)))
  }
  const vars = { ...before, ...resume?.vars }
  for (const { call } of allCalls(sync.calls)) {
    for (const [name, how] of Object.entries({ ...call.set, ...call.extract })) {
      if (typeof how === 'object' && how.secret) hideValue(vars[name], context.masker)
      // A list that no response adds to is empty, not undefined.
      if (typeof how === 'object' && how.collect === 'append') vars[name] ??= []
    }
  }

  const setting = {
    context,
    connectionOf: new Connections(context).get,
    sink,
    tables: planTables(sync),
    positionNames: positionNamesOf(sync),
  }
  const plans = CallPlan.all(sync.calls, within(locate, 'calls'), setting)
  for (const [call, plan] of plans.entries()) {
    if (call < (resume?.trail.call ?? 0)) continue
    const frame: Frame = {
      scope: { ...context.scope, vars },
      emit: async (output) => output.deliver(),
      // A run that resumed past a call that was left out would take it as made, and empty its table.
      trail: tablesLeftOut(plans, setting.tables).length > 0 ? undefined : { call },
    }
    await runSequence([plan], call === resume?.trail.call ? { ...frame, resume } : frame)
  }
  const left = tablesLeftOut(plans, setting.tables)
  for (const { config, isPartial } of left) {
    if (setting.tables.some((table) => table.config.name === config.name && !left.includes(table))) continue
    sink.leave?.(config.name)
    if (!isPartial)
      context.tally.warn(`${context.file.source.name}.${config.name} was not loaded, because "when" was false.`)
  }
  // A variable that came up empty this time does not erase where the sync had got to.
  return Object.fromEntries(Object.keys(before).map((name) => [name, vars[name] ?? before[name] ?? null]))
}

function tablesLeftOut(plans: CallPlan[], tables: TablePlan[]): TablePlan[] {
  const calls = plans.flatMap((plan) => plan.callsInForce)
  return tables.filter(({ call }) => !calls.includes(call))
}
