import { fieldOf, isObject, type Json } from '../../json/value'
import { ANY, parsePath, type Step } from '../../model/syntax/path'
import { isMissing, matchesOf } from './json-path'

/** What a path picks from a value: undefined if it is missing, and a list for a path that can match many. */
export function select(root: Json | undefined, path: string): Json | undefined {
  const { steps, selectors = [] } = parsePath(path)
  if (steps) return descend(root, steps, 0)
  if (root === undefined) return undefined
  const matches = matchesOf(root, selectors)
  return matches.length === 0 && isMissing(root, selectors) ? undefined : matches.map(({ value }) => value)
}

function itemsOf(value: Json): Json[] | undefined {
  return Array.isArray(value) ? value : isObject(value) ? Object.values(value) : value === null ? [] : undefined
}

function descend(root: Json | undefined, steps: Step[], from: number): Json | undefined {
  let value = root
  for (let i = from; i < steps.length && value !== undefined; i++) {
    const step = steps[i] as Step
    if (step === ANY) return spread(value, steps, i + 1)
    value = Array.isArray(value) ? (/^-?\d+$/.test(step) ? value.at(Number(step)) : undefined) : fieldOf(value, step)
  }
  return value
}

function spread(value: Json, steps: Step[], from: number): Json[] | undefined {
  const items = itemsOf(value)
  if (!items || from === steps.length) return items
  const matches = items.map((item) => descend(item, steps, from)).filter((match) => match !== undefined)
  if (matches.length === 0 && items.length > 0) return undefined
  return steps.includes(ANY, from) ? matches.flat() : matches
}
