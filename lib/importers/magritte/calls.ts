// A list of calls, each with its loop, its request, its extractors and what follows them.
import { type Locate, within } from '../../model/source-file'
import { from, unlessEmpty } from '../origins'
import { convertExtractors, extractOf, initialAssignments, setsOf } from './assignments'
import { type Context, refuse, warn } from './context'
import { dateLoop } from './date-loop'
import type { Assignment } from './extractors'
import { doWhileLoop, iterableLoop, type Loop, pagingLoop, parallelismOf } from './loops'
import { fileOf, keepSentValues } from './output'
import { apiOf, requestOf } from './request'
import type { Call } from './schema/calls'

/** `before` and `after` are set around the calls, together with what the first of them sets up. */
export function convertCalls(
  context: Context,
  calls: Call[],
  at: Locate,
  before: Assignment[] = [],
  after: Assignment[] = [],
): unknown[] {
  const setters = (assignments: Assignment[]) => setsOf(context, assignments).map((set) => ({ set }))
  const converted = calls.flatMap((call, index) => {
    const here = within(at, index)
    const initial =
      'initialState' in call ? initialAssignments(context, call.initialState, within(here, 'initialState')) : []
    const loop = loopOf(context, call, here)
    const setUp = [...(index === 0 ? before : []), ...initial, ...(loop.before ?? [])]
    return [...setters(setUp), from(here(), convertCall(loop, call, here))]
  })
  return [...converted, ...setters(calls.length === 0 ? [...before, ...after] : after)]
}

function loopOf(context: Context, call: Call, at: Locate): Loop {
  switch (call.type) {
    case 'magritte-rest-call':
      return { context, keys: {} }
    case 'magritte-paging-inc-param-call':
      return pagingLoop(context, call, at)
    case 'magritte-do-while-call':
      return doWhileLoop(context, call, at)
    case 'magritte-iterable-state-call':
      return iterableLoop(context, call, at)
    default:
      return dateLoop(context, call, at)
  }
}

function convertCall({ context, keys, first = [], last, adjust }: Loop, call: Call, at: Locate): object {
  const flow = { ...keys, delay: from(at('timeBetweenCalls'), delayOf(context, call, at)) }
  const extractors = () => {
    const extracted = convertExtractors(context, call.extractor, within(at, 'extractor'))
    return adjust?.(extracted) ?? extracted
  }
  const steps = (before: Assignment[]) => {
    const inner = { ...context, outerLoop: context.outerLoop ?? at().path }
    return convertCalls(inner, call.onEach ?? [], within(at, 'onEach'), before, last)
  }
  if (call.path === undefined) {
    const extracted = extractors()
    const needsRequest =
      extracted.some(({ readsResponse }) => readsResponse) || (call.parameters ?? call.body ?? call.formBody)
    if (needsRequest || (!call.onEach?.length && first.length + extracted.length === 0))
      refuse(context, at(), '"path" is missing.', 'Add the key "path".')
    return { ...flow, steps: steps([...first, ...extracted]) }
  }

  const api = apiOf(context, call, at)
  const request = requestOf(context, call, api, at)
  const named = keepSentValues(context, call, at)
  const [set, ...moreSets] = setsOf(context, [...first, ...named.copies])
  const { extract, after } = extractOf(context, extractors())
  const handling = { ...readingOf(call), extract, file: fileOf(named.context, call, api.name, at) }
  if (moreSets.length === 0) return { ...flow, set, ...request, ...handling, steps: unlessEmpty(steps(after)) }
  const setters = [set, ...moreSets].map((set) => ({ set }))
  return { ...flow, steps: [...setters, { ...request, ...handling }, ...steps(after)] }
}

/** Loops run side by side unless they have a delay, so those that did not ask for that get one of no length. */
function delayOf(context: Context, call: Call, at: Locate): string | undefined {
  if (call.type === 'magritte-rest-call') return undefined
  const wait = call.timeBetweenCalls === '0s' ? undefined : call.timeBetweenCalls
  if (parallelismOf(call) === 1) {
    const hasItems = 'stopValue' in call || 'iterableField' in call
    return wait ?? (hasItems && context.concurrency > 1 && !context.isParallel ? '0s' : undefined)
  }
  if (wait) warn(context, at('timeBetweenCalls'), 'With "parallelism" there is no time between calls.')
  return undefined
}

/** An extractor reads the body in its own format, whatever the Content-Type says. */
function readingOf({ extractor = [] }: Call): object {
  const ofResponse = extractor.filter(({ fromStateVar }) => fromStateVar === undefined)
  const has = (type: RegExp) => ofResponse.some((each) => type.test(each.type))
  return {
    format: has(/xml/) ? 'xml' : has(/(?<!streaming-)json/) ? 'json' : undefined,
    lenient:
      ofResponse.some((each) => 'allowUnescapedControlChars' in each && each.allowUnescapedControlChars) || undefined,
  }
}
