// The loops over dates and over times.
import { messageOf } from '../../model/errors'
import type { Locate } from '../../model/source-file'
import { parsePeriod } from '../../model/syntax/period'
import { from } from '../origins'
import { invoke, quote, slot } from '../templates'
import { assign } from './assignments'
import { type Context, isIncremental, refuse, withAlias } from './context'
import type { Assignment } from './extractors'
import { itemNameOf, type Loop } from './loops'
import type { DatedCall } from './schema/calls'
import { checkCalendar, isPlain, templateOf, variablesIn } from './text'
import { Variables } from './variables'

export function dateLoop(outer: Context, call: DatedCall, at: Locate): Loop {
  const { paramToIncrease: name, format, increaseBy: step } = call
  const period = parsePeriod(step)
  if (!Object.values(period).some((part) => part > 0))
    refuse(outer, at('increaseBy'), `"increaseBy" does not move forward.`, 'Write a step such as P1D or PT1H.')
  checkCalendar(outer, at('format'), format)
  const [start, stop] = [writtenTimeOf(outer, call, at, 'initValue'), writtenTimeOf(outer, call, at, 'stopValue')]
  const dates = {
    from: from(at('initValue'), templateOf(outer, call.initValue, at('initValue'))),
    to: from(at('stopValue'), templateOf(outer, call.stopValue, at('stopValue'))),
    step: step === 'P1D' ? undefined : step,
    format,
    cumulative: period.months !== 0 || undefined,
    atLeastOnce: (!call.checkConditionFirst && !(start && stop && !start.isAfter(stop))) || undefined,
  }

  const own = assign(outer, name, slot('item.start'), { place: at('paramToIncrease'), kind: 'text' })
  const isLocal = outer.variables.isLocalTo(name, at().path)
  const as = isLocal ? itemNameOf(outer, call, name) : undefined
  const context = isLocal ? withAlias(outer, name, `${as ?? 'item'}.start`) : outer
  const loop: Loop = {
    context,
    keys: {
      forEach: from(at('initValue'), { dates }),
      as,
      maxIterations: from(at('maxIterationsAllowed'), call.maxIterationsAllowed),
    },
    first: isLocal ? [] : [own],
  }
  return withCheckpoint(loop, call, at)
}

function writtenTimeOf(context: Context, call: DatedCall, at: Locate, key: 'initValue' | 'stopValue') {
  const [value, calendar] = [call[key], context.calendarOf(call.format)]
  if (typeof value !== 'string' || !isPlain(value) || !calendar || calendar instanceof Error) return undefined
  try {
    return calendar.parse(value)
  } catch (error) {
    refuse(context, at(key), `In "${key}": ${messageOf(error)}.`, 'Spell it as "format" says.')
  }
}

/** A saved variable that starts the loop and follows it is saved one step on, so that nothing is fetched twice. */
function withCheckpoint(loop: Loop, call: DatedCall, at: Locate): Loop {
  const { context } = loop
  const { variables } = context
  const [saved = ''] = typeof call.initValue === 'string' ? variablesIn(call.initValue) : []
  const copy = call.extractor?.findIndex(
    (each) =>
      each.type === 'magritte-rest-string-extractor' &&
      each.var === saved &&
      each.fromStateVar === call.paramToIncrease,
  )
  const isCopied = copy !== undefined && copy >= 0
  if (!isIncremental(context, saved) || !(isCopied || saved === call.paramToIncrease)) return loop

  const value = slot(nextStartOf(context, call))
  const isTheCopy = ({ place }: Assignment) => isCopied && place.path.join() === at('extractor', copy).path.join()
  if (isCopied && !variables.isReadOutside(saved, at('initValue').path))
    return {
      ...loop,
      adjust: (all) => all.map((each) => (isTheCopy(each) ? { ...each, how: { value, when: each.how.when } } : each)),
    }

  // Others read the variable, and see the value that was sent. It moves on only when the sync is done.
  const write = { place: at('increaseBy'), kind: 'text' } as const
  const next = assign(context, Variables.helper(`next_${saved}`), value, write)
  const final = {
    ...next,
    name: saved,
    how: { value: slot(`vars.${variables.identifierOf(next.name)}`), optional: 'keep' as const },
  }
  context.atEnd?.push(final)
  if (!isCopied) return { ...loop, last: [next] }
  return {
    ...loop,
    adjust: (all) =>
      all.flatMap((each) => (isTheCopy(each) ? [{ ...next, how: { value, when: each.how.when } }, each] : each)),
  }
}

/** A day, or a step of time, that is not over is fetched again. */
function nextStartOf({ variables }: Context, { type, format, increaseBy, stopValue }: DatedCall): string {
  const zone =
    typeof stopValue === 'string'
      ? variablesIn(stopValue).flatMap((name) => variables.writesOf(name))[0]?.zone
      : 'timezone' in stopValue
        ? stopValue.timezone
        : undefined
  const pattern = format && quote(format)
  const { months, days } = parsePeriod(increaseBy)
  // A pattern with no day in it names a whole month, which is over only when the step is.
  const endsWithStep = type.includes('time') || (days === 1 && months === 0) || !/d/i.test(format ?? 'd')
  const end = endsWithStep ? 'item.end' : invoke('dateAdd', 'item.start', quote('P1D'), pattern)
  return `${invoke('isBefore', 'run.time', end, pattern, zone && quote(zone))} ? item.start : item.end`
}
