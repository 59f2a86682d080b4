// Whether the repetitions of some calls can run side by side, and still give a serial run's result.
import { allCalls, isRead, makesRequest, variablesSetBy } from './all-calls'
import { type Call, call as callSchema } from './schema/call'
import type { Extractor } from './schema/extract'
import { usesIn } from './uses'

export interface Independence {
  sideBySide: boolean
  /** The variables that a repetition sets. Each gets its own, and the last one's remain. */
  ownVariables: string[]
  /** Those of them that are only collected into. Each repetition collects its own, and they are joined in order. */
  gathered?: Map<string, Extractor['collect']>
}

export function independenceOf(calls: Call[]): Independence {
  const all = allCalls(calls).map(({ call }) => call)
  const ownVariables = [...new Set(all.flatMap(variablesSetBy))]
  const onlyReads = all.every((call) => call.delay === undefined && (!makesRequest(call) || isRead(call)))
  const gathered = gatheredBy(all, calls.flatMap(variablesReadBy))
  const written = ownVariables.filter((name) => !gathered.has(name))
  return { sideBySide: onlyReads && !carriesOver(calls, written, new Set()), ownVariables, gathered }
}

function gatheredBy(calls: Call[], read: (string | null)[]): Map<string, Extractor['collect']> {
  const writes = calls
    .flatMap(({ set = {}, extract = {} }) => [...Object.entries(set), ...Object.entries(extract)])
    .map(
      ([name, how]) => [name, typeof how === 'object' && how.optional !== 'unset' ? how.collect : undefined] as const,
    )
  const isGathered = ([name, way]: (typeof writes)[number]) =>
    way !== undefined &&
    !read.some((other) => other === null || other === name) &&
    writes.every(([other, otherWay]) => other !== name || otherWay === way)
  return new Map(writes.filter(isGathered))
}

/** The variables that a part of a call reads. Null stands for all of them, as in `$lookup(vars, name)`. */
function variablesReadBy(part: Partial<Call>): (string | null)[] {
  return usesIn(callSchema, part).flatMap(({ root, member }) => (root === 'vars' ? [member ?? null] : []))
}

/** Whether a variable may be read before this repetition has surely set it, and so come from the one before. */
function carriesOver(calls: Call[], written: string[], settledBefore: Set<string>): boolean {
  if (written.length === 0) return false
  const outer = new Set(settledBefore)
  for (const call of calls) {
    const {
      set,
      extract,
      calls: children = [],
      steps = [],
      when,
      forEach,
      while: condition,
      checkFirst,
      table,
      filter,
      file,
      ...request
    } = call
    const settled = new Set(outer)
    const readsEarly = (part: Partial<Call>) =>
      variablesReadBy(part).some((name) => name === null || (written.includes(name) && !settled.has(name)))
    const assignsEarly = (assignments: Call['set'], key: 'set' | 'extract') =>
      Object.entries(assignments ?? {}).some(([name, how]) => {
        const { collect, when, optional }: Extractor = typeof how === 'object' ? how : {}
        const early =
          readsEarly({ [key]: { [name]: how } }) ||
          (collect !== undefined && written.includes(name) && !settled.has(name))
        if (when === undefined && optional !== 'keep') settled.add(name)
        return early
      })
    if (readsEarly({ when, forEach, while: checkFirst ? condition : undefined })) return true
    if (assignsEarly(set, 'set') || readsEarly(request) || assignsEarly(extract, 'extract')) return true
    if (readsEarly({ table, filter, file, while: condition })) return true
    if (carriesOver(children, written, settled) || carriesOver(steps, written, settled)) return true
    if ((when ?? forEach ?? checkFirst) === undefined) for (const name of settled) outer.add(name)
  }
  return false
}

/** Whether a call's `while` reads its own response, or what it extracts from that. */
export function loopsOnResponse({ while: condition, extract = {} }: Call): boolean {
  return usesIn(callSchema, { while: condition }).some(
    ({ root, member = '' }) => root === 'response' || (root === 'vars' && Object.hasOwn(extract, member)),
  )
}

/** Whether a call reads a variable that it, or a call below it, sets after a response: then no page may start early. */
export function feedsItself(call: Call): boolean {
  const { calls: _children, steps: _steps, set: _set, extract: _extract, while: _while, ...own } = call
  const written = allCalls([{ ...call, set: undefined }]).flatMap(({ call }) => variablesSetBy(call))
  return written.length > 0 && variablesReadBy(own).some((name) => name === null || written.includes(name))
}
