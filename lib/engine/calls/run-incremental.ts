import type { Json } from '../../json/value'
import { describeCall } from '../../model/all-calls'
import { placing } from '../../model/errors'
import type { ForEach } from '../../model/schema/for-each'
import type { IncrementalConfig } from '../../model/schema/incremental'
import type { Scope } from '../expression/evaluate'
import { render } from '../expression/render'
import { Marks } from '../incremental/marks'
import { positionScopeOf } from '../incremental/positions'
import { Tracker } from '../incremental/tracker'
import { type Frame, Repetitions } from './frame'
import type { CallPlan } from './plan'

/** Walks a call from its saved position, window by window if it has them, and has the new position saved. */
export async function runIncremental(
  plan: CallPlan,
  config: IncrementalConfig,
  frame: Frame,
  walk: (frame: Frame) => Promise<Scope>,
): Promise<Scope> {
  const { call, setting, locate } = plan
  const { context, sink } = setting
  const here = <T>(work: Promise<T>) => work.catch(placing(locate, 'incremental'))
  const marks = await here(Marks.of(config))
  const key = { call: plan.positionName, scope: await positionScopeOf(call, frame.scope) }
  const saved = sink?.positions?.saved(key) ?? undefined
  const since: Json = await here(
    saved !== undefined
      ? marks.since(saved)
      : config.initial === undefined
        ? Promise.resolve(null)
        : render(config.initial, frame.scope),
  )
  const tracker = new Tracker(config, marks, key, saved, frame.resume?.seen)
  const inner = { ...frame, scope: { ...frame.scope, since }, tracker }

  let last: Scope = {}
  if (config.window === undefined || since === null) last = await walk(inner)
  else {
    const until = config.until === undefined ? null : await here(render(config.until, frame.scope))
    const windows = await here(marks.windows(since, context.start, until))
    const { trail, resume } = frame
    const first = resume?.trail.window ?? 0
    const repetitions = new Repetitions(inner, plan.ofRepeats, setting)
    await repetitions.lanes.complete(async () => {
      for (const [index, window] of windows.entries()) {
        if (index < first) continue
        const place = {
          tracker,
          trail: trail && !repetitions.gathers ? { ...trail, window: index } : undefined,
          resume: index === first ? resume : undefined,
        }
        if (index > 0 && sink?.wantsMore?.(call.table?.name, index) === false) return
        await repetitions.add({ window, since: window.start }, async (each) => void (await walk({ ...each, ...place })))
      }
    })
  }

  const deliver = async () => {
    const { records, highest, token } = tracker.seen
    if (config.field !== undefined && records && highest == null) {
      context.tally.warn(
        `No record of ${describeCall(call)} has the incremental field ${config.field}, so the position did not move.`,
      )
    } else if (config.token !== undefined && token === undefined) {
      context.tally.warn(
        `No response of ${describeCall(call)} had a token at ${config.token}, so the position did not move.`,
      )
    }
    const next = await here(tracker.next(context.start, since))
    if (next !== undefined) await sink?.positions?.save?.(key, next)
  }
  await frame.emit({ bytes: 0, deliver })
  return last
}

/** The items of this run in a queue: all of `full` at first, then one group of `changes` a run, then none. */
export async function takeTurn(plan: CallPlan, queue: NonNullable<ForEach['queue']>, frame: Frame): Promise<Json[]> {
  const { positions } = plan.setting.sink ?? {}
  const key = { call: plan.positionName, scope: 'groups taken' }
  const saved = positions?.saved(key)
  const items = saved === undefined ? queue.full : queue.changes[Number(saved)]
  if (items)
    await frame.emit({ bytes: 0, deliver: () => positions?.save?.(key, saved === undefined ? 0 : Number(saved) + 1) })
  return items ?? []
}
