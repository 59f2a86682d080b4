// The loops that go on while a condition holds, and the one over a list.
import { isNumeric } from '../../json/exact'
import { type Locate, within } from '../../model/source-file'
import { from } from '../origins'
import { invoke, slot } from '../templates'
import { assign, convertExtractors } from './assignments'
import { conditionOf, foregoneValueOf } from './conditions'
import { type Context, isIncremental, read, refuse, warn, withAlias } from './context'
import type { Assignment } from './extractors'
import type { Call, DoWhileCall, IterableCall, LoopCall, PagingCall } from './schema/calls'
import type { Value } from './schema/values'
import { shortest, templateOf } from './text'
import { Variables } from './variables'

const DEFAULT_LIMIT = 50
const RESERVED = /^(secrets|params|vars|run|page|response|record|item|parent|since|window)$/

/** What a loop adds to the call that it repeats. */
export interface Loop {
  /** For the call's request, its extractors and its `onEach`. */
  context: Context
  keys: object
  /** Set once before the loop, before each request, and after each iteration. */
  before?: Assignment[]
  first?: Assignment[]
  last?: Assignment[]
  /** May change what the call's own extractors set. */
  adjust?(extracted: Assignment[]): Assignment[]
}

function whileKeys(context: Context, call: DoWhileCall | PagingCall, at: Locate, limit?: number): object {
  const key = call.condition ? 'condition' : 'until'
  const condition = call.condition ?? call.until
  if (!condition) return {}
  const neverStarts = call.checkConditionFirst && foregoneValueOf(context, condition) === false
  if (neverStarts)
    warn(
      context,
      at('checkConditionFirst'),
      'Nothing sets what this condition tests before the loop, so the first request is made without the test.',
    )
  return {
    while: from(at(key), conditionOf(context, condition, within(at, key))),
    checkFirst: (call.checkConditionFirst && !neverStarts) || undefined,
    maxIterations: from(at('maxIterationsAllowed'), call.maxIterationsAllowed ?? limit),
  }
}

export function doWhileLoop(context: Context, call: DoWhileCall, at: Locate): Loop {
  return { context, keys: whileKeys(context, call, at, DEFAULT_LIMIT) }
}

export function pagingLoop(context: Context, call: PagingCall, at: Locate): Loop {
  const { variables } = context
  const name = call.paramToIncrease
  const [start, step] = [
    numberOf(context, call.initValue, at, 'initValue'),
    numberOf(context, call.increaseBy, at, 'increaseBy'),
  ]
  // The counter ends one step ahead. Whoever reads the variable later, or saves it, gets the last value that was sent.
  const isSeenLater = isIncremental(context, name) || variables.isReadOutside(name, at().path)
  const counter = isSeenLater ? Variables.helper(`next_${name}`) : name
  const current = `vars.${variables.identifierOf(counter)}`
  const write = { place: at('paramToIncrease'), kind: 'number' } as const
  const before = assign(context, counter, typeof start === 'number' ? start : slot(start), {
    ...write,
    place: at('initValue'),
  })
  const first = isSeenLater ? [assign(context, name, slot(current), write)] : []
  return {
    context,
    keys: whileKeys(withAlias(context, name, current), call, at),
    before: [before],
    first,
    last: [assign(context, counter, slot(`${current} + ${step}`), { ...write, place: at('increaseBy') })],
  }
}

/** A number, or the expression that gives it. */
function numberOf(context: Context, value: Value, at: Locate, key: string): number | string {
  const template = shortest(templateOf(context, value, at(key)))
  if (typeof template === 'number') return template
  const expression = /^\{\{ ([^{}]*) \}\}$/.exec(String(template))?.[1]
  if (expression) return invoke('number', expression)
  if (!isNumeric(template) && !/^-?\d+$/.test(String(template)))
    refuse(context, at(key), `"${key}" must be a number.`, 'Write a number, or one {%variable%}.')
  return String(template).replace(/^(-?)0+(?=\d)/, '$1')
}

/** Below a loop with `onEach`, another loop may have an item of its own, so this one's needs a name. */
export function itemNameOf(context: Context, call: LoopCall, name: string): string | undefined {
  const word = context.variables.identifierOf(name)
  return call.onEach?.length ? (RESERVED.test(word) ? `each_${word}` : word) : undefined
}

export const parallelismOf = (call: Call) => ('parallelism' in call && call.parallelism) || 1

export function iterableLoop(outer: Context, call: IterableCall, at: Locate): Loop {
  const isParallel = parallelismOf(call) > 1
  const context = isParallel ? { ...outer, isParallel } : outer
  const keys = {
    forEach: from(at('iterableField'), { list: slot(read(context, call.iterableField, at('iterableField'))) }),
    maxIterations: from(at('maxIterationsAllowed'), call.maxIterationsAllowed ?? DEFAULT_LIMIT),
  }
  const { before, resets } = isParallel ? ownCopies(context, at) : { before: [], resets: [] }
  const first = convertExtractors(context, call.iteratorExtractor, within(at, 'iteratorExtractor'), 'item')
  const [only, ...others] = first
  const isItem = only?.how.value === slot('item') && !only.how.when && !only.how.collect && others.length === 0
  if (!isItem || !context.variables.isLocalTo(only.name, at().path))
    return { context, keys, before, first: [...resets, ...first] }
  const as = itemNameOf(context, call, only.name)
  return { context: withAlias(context, only.name, as ?? 'item'), keys: { ...keys, as }, before, first: resets }
}

/** In parallel, every item starts from the state before the loop, whatever the other items make of it. */
function ownCopies(context: Context, at: Locate): { before: Assignment[]; resets: Assignment[] } {
  const { variables } = context
  const { path } = at()
  const valueIn = (name: string) => slot(`vars.${variables.identifierOf(name)}`)
  const pairs = variables.names.flatMap((name) => {
    const writes = variables.writesOf(name, path)
    const isShared = variables.isSetEarlier(name) && variables.isReadInside(name, path)
    if (!isShared || writes.length === 0 || writes.some(({ collects }) => collects)) return []
    const write = { place: at('parallelism'), kind: variables.kindOf(name) }
    const kept = assign(context, Variables.helper(`first_${name}`), valueIn(name), write)
    return { kept, reset: { ...kept, name, how: { value: valueIn(kept.name) } } }
  })
  return { before: pairs.map(({ kept }) => kept), resets: pairs.map(({ reset }) => reset) }
}
