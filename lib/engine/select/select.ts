import { fieldOf, isObject, type Json } from '../../json/value'
import { ANY, parsePath, type Selector, type Step } from '../../model/syntax/path'
import { passes } from './filter'

/** What a path picks from a value: undefined if it is missing, and a list for a path that can match many. */
export function select(root: Json | undefined, path: string): Json | undefined {
  const { steps, selectors = [] } = parsePath(path)
  if (steps) return descend(root, steps, 0)
  if (root === undefined) return undefined
  let matches = [root]
  for (const selector of selectors) {
    const picked = matches.map((value) => pick(value, selector)).filter((found) => found !== undefined)
    if (picked.length === 0 && matches.length > 0) return undefined
    matches = picked.flat()
  }
  return matches
}

/** Undefined where the value has no such part, which is not the same as a filter that nothing passes. */
function pick(value: Json, selector: Selector): Json[] | undefined {
  switch (selector.type) {
    case 'descendants':
      return withDescendants(value, [])
    case 'filter':
      return itemsOf(value)?.filter((item) => passes(selector.test, item))
    case 'slice':
      if (isObject(value)) return undefined
      return itemsOf(value)
        ?.slice(selector.start, selector.end)
        .filter((_, index) => index % (selector.step ?? 1) === 0)
    case 'keys': {
      if (selector.keys[0] === ANY) return itemsOf(value)
      const found = selector.keys.map((key) => descend(value, [key], 0)).filter((match) => match !== undefined)
      return found.length > 0 ? found : undefined
    }
  }
}

function withDescendants(value: Json, found: Json[]): Json[] {
  found.push(value)
  for (const item of itemsOf(value) ?? []) withDescendants(item, found)
  return found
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
