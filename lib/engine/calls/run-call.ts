// The flow of calls: sequences, conditions and loops.

import { digestOfList } from '../../json/digest-list'
import type { JsonObject } from '../../json/value'
import { describeCall, isRead, makesRequest } from '../../model/all-calls'
import { InletError, placing } from '../../model/errors'
import { parseDuration } from '../../model/syntax/duration'
import { referencesOf } from '../../model/syntax/expression'
import { holds, type Scope } from '../expression/evaluate'
import { CannotResume } from './bookmark'
import { runAssignments } from './extract'
import { type Frame, Repetitions } from './frame'
import { itemsOf } from './items'
import type { CallPlan } from './plan'
import { runIncremental, takeTurn } from './run-incremental'
import { walkCall } from './walk-call'

const DEFAULT_MAX_ITERATIONS = 10_000

export async function runSequence(plans: CallPlan[], frame: Frame): Promise<void> {
  for (const plan of plans) {
    await (plan.call.forEach ? runForEach(plan, frame) : runOne(plan, frame)).catch(placing(plan.locate))
    plan.setting.sink?.onCallDone?.(plan.call, frame.scope.vars as JsonObject)
  }
}

async function test(plan: CallPlan, key: 'when' | 'while', scope: Scope): Promise<boolean> {
  const condition = plan.call[key]
  return condition === undefined || holds(condition, scope).catch(placing(plan.locate, key))
}

async function isDue(plan: CallPlan, { scope }: Frame): Promise<boolean> {
  const due = await test(plan, 'when', scope)
  plan.wasMade ||= due
  // Among records or items, a condition only picks some.
  plan.wasSkipped ||= !due && !('parent' in scope || 'item' in scope)
  return due
}

async function runForEach(plan: CallPlan, frame: Frame): Promise<void> {
  const { call, setting, locate } = plan
  const { forEach = {}, when, maxIterations = Infinity, as } = call
  // A condition that is not about the item may be what makes the list exist.
  const isAboutItem = referencesOf(when ?? 'true').some(({ root }) => root === 'item' || root === as)
  const { trail, resume } = frame
  if (!resume && !isAboutItem && !(await isDue(plan, frame))) return
  const turn = forEach.queue && (await takeTurn(plan, forEach.queue, frame))
  const items = await itemsOf(turn ? { list: turn } : forEach, frame.scope, setting.context).catch(
    placing(locate, 'forEach'),
  )
  if (items.length > maxIterations && !call.while && !call.paginate) throw pastLimit(plan, maxIterations)

  if (items.length === 0 && !turn)
    for (const visit of await plan.visits(frame.scope, frame.parent, true)) await frame.emit(visit)

  const digest = trail && digestOfList(items)
  if (resume && resume.trail.items !== digest) throw new CannotResume('the items of its "forEach" have changed since')
  const first = resume?.trail.item ?? 0
  const repetitions = new Repetitions(frame, plan.ofRepeats, setting)
  await repetitions.lanes.complete(async () => {
    for (const [index, item] of items.entries()) {
      if (index < first) continue
      const place = {
        trail: trail && !repetitions.gathers ? { ...trail, item: index, items: digest } : undefined,
        resume: index === first ? resume : undefined,
      }
      if (index > 0 && setting.sink?.wantsMore?.(call.table?.name, index) === false) return
      if (index > 0) await pause(plan)
      await repetitions.add(as ? { item, [as]: item } : { item }, (inner) => runOne(plan, { ...inner, ...place }))
    }
  })
}

async function runOne(plan: CallPlan, frame: Frame): Promise<void> {
  const { call, setting } = plan
  if (!frame.resume && !(await isDue(plan, frame))) return
  if (call.while === undefined) return void (await runBody(plan, frame))

  const limit = call.maxIterations ?? DEFAULT_MAX_ITERATIONS
  let last: Scope = { response: null }
  for (
    let done = 0;
    (done === 0 && !call.checkFirst) || (await test(plan, 'while', { ...frame.scope, ...last }));
    done++
  ) {
    if (done >= limit) throw pastLimit(plan, limit)
    if (done > 0 && setting.sink?.wantsMore?.(call.table?.name, done) === false) return
    if (done > 0) await pause(plan)
    last = await runBody(plan, { ...frame, trail: undefined })
  }
}

/** Gives the last response, for a `while` to read. */
async function runBody(plan: CallPlan, frame: Frame): Promise<Scope> {
  const { call, locate, setting } = plan
  const { context, sink } = setting
  context.signal.throwIfAborted()
  if (frame.resume) Object.assign(frame.scope.vars as JsonObject, frame.resume.vars)
  else await runAssignments(call.set, frame.scope, context.masker, locate)
  if (!makesRequest(call)) return runSequence(plan.steps, { ...frame, trail: undefined }).then(() => ({}))
  if (sink && !isRead(call) && !context.allowsSideEffects && !context.tap) {
    const message = `${describeCall(call)} may change something, so a preview does not send it unasked.`
    throw new InletError({
      code: 'side_effects',
      message,
      fix: 'Allow side effects for this preview (--side-effects).',
    })
  }
  const walk = (inner: Frame) => walkCall(plan, inner, runSequence)
  return call.incremental ? runIncremental(plan, call.incremental, frame, walk) : walk(frame)
}

/** A call with a request keeps its own delay, between requests. */
async function pause({ call, setting: { context } }: CallPlan): Promise<void> {
  if (call.delay === undefined || makesRequest(call)) return
  await context.waitUntil(Date.now() + parseDuration(call.delay), 'the delay between iterations', context.signal)
}

function pastLimit({ call, locate }: CallPlan, limit: number): InletError {
  const message = `This loop needs more than its limit of ${limit} iterations.`
  const place = locate(call.maxIterations ? 'maxIterations' : 'while')
  return new InletError({ code: 'limit', message, fix: 'Check that it can end, or raise the limit.', place })
}
