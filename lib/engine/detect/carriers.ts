// The parameters that may filter by a time, likeliest first.
import type { Call } from '../../model/schema/call'
import type { Clock } from './clocks'
import { slotsOf } from './clues'
import { operationOf } from './graphql'
import { guessPaths, wordsOf } from './guesses'

const SINCE_PARAM = /since|(after|min|from|gte?|start)$|^(min|from|start)|updated|modified/
const UNTIL_PARAM = /before|until|max|end|to$|lte?$/
const OF_ANY_CHANGE = ['updated since', 'updated after', 'modified since', 'modified after', 'changed since']

export interface Carrier {
  path: string[]
  /** The parameter's value for a position. */
  write: (since: string) => string
  /** What the request already sends. */
  given?: string
}

const carrierAt = (path: string[]): Carrier => ({ path, write: (since) => since })

const boundsOf = (words: string[]) => [
  ...['since', 'after', 'min', 'from', 'gte', 'gt', 'start'].map((bound) => [...words, bound].join(' ')),
  ...['since', 'min', 'from', 'start'].map((bound) => [bound, ...words].join(' ')),
]

export function carriersOf(call: Call, { keys, label: field, spelling, tracksChanges }: Clock): Carrier[] {
  const isGraphql = operationOf(call.json) !== undefined
  // A filter by `status_changed_at` does not show that it tracks the whole record. An "updated since" that follows it does.
  const filters = ['filter', 'filters']
    .flatMap((group) => ['updated_after', 'updated_since'].map((name) => `${group}[${name}]`))
    .filter((name) => !Object.hasOwn(call.query ?? {}, name))
    .map((name) => ['query', name])
  if (!tracksChanges) return isGraphql ? [] : [...guessPaths(call, OF_ANY_CHANGE, field), ...filters].map(carrierAt)
  const given = slotsOf(call)
    .filter(({ name, text }) => SINCE_PARAM.test(name) && !UNTIL_PARAM.test(name) && spelling.pattern.test(text))
    .map(({ path, text }) => ({ ...carrierAt(path), given: text }))
  if (isGraphql) return given

  const words = wordsOf(field)
  const verb = words.filter((word) => !/^(at|on|date|time|timestamp)$/.test(word))
  const named = guessPaths(
    call,
    [...OF_ANY_CHANGE, 'since', ...boundsOf(words), ...boundsOf(verb), `start ${verb.join(' ')} at`],
    field,
  )
  const operators = ['[gte]', '[after]', '__gte', ':min', '.gte'].map((operator) => keys.join('.') + operator)
  const odata = { path: ['query', '$filter'], write: (since: string) => `${keys.join('/')} ge ${since}` }
  const inQuery = [
    ...[...operators, `filter[${field}][gte]`].map((name) => carrierAt(['query', name])),
    ...(/[A-Z]/.test(field) ? [odata] : []),
  ].filter(({ path }) => !Object.hasOwn(call.query ?? {}, path[1] ?? ''))
  return [...given, ...[...named, ...filters].map(carrierAt), ...inQuery]
}
