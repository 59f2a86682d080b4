import { JSONPath } from 'jsonpath-plus'
import { Exact } from '../../json/exact'
import { isObject, type Json } from '../../json/value'
import { memo } from '../../model/syntax/memo'
import { ANY, type Selector } from '../../model/syntax/path'
import { passes } from './filter'

export interface Match {
  value: Json
  pointer: string
}

/**
 * Walks a JSONPath with the library. Filters and unusual keys are decided here and only named there, because it would
 * compare long numbers as doubles, and read punctuation in a key as syntax.
 */
export function matchesOf(root: Json, selectors: Selector[]): Match[] {
  const path = `$${selectors.map(segmentOf).join('')}`
  const found: (Match & { parent: unknown })[] | undefined = JSONPath({
    path,
    json: root as object,
    resultType: 'all',
    eval: decide,
  })
  return (found ?? []).filter(({ parent }) => typeof parent === 'object' && !(parent instanceof Exact))
}

/** With no match: whether the value lacks a part that the path names, which is not the same as a filter that nothing passes. */
export function isMissing(root: Json, selectors: Selector[]): boolean {
  let reached = [root]
  for (const [index, selector] of selectors.entries()) {
    if (selector.type === 'descendants') continue
    const next = matchesOf(root, selectors.slice(0, index + 1)).map(({ value }) => value)
    const canBeEmpty = (value: Json) =>
      value === null || Array.isArray(value) || (isObject(value) && selector.type !== 'slice')
    if (next.length === 0) return (selector.type === 'keys' && selector.keys[0] !== ANY) || !reached.some(canBeEmpty)
    reached = next
  }
  return false
}

function segmentOf(selector: Selector): string {
  switch (selector.type) {
    case 'descendants':
      return '..'
    case 'slice':
      return `[${selector.start ?? ''}:${selector.end ?? ''}:${selector.step ?? 1}]`
    case 'filter':
      return named(selector)
    case 'keys': {
      const [key, ...others] = selector.keys
      if (key === ANY) return '[*]'
      return others.length === 0 && /^-\d+$/.test(key ?? '') ? `[${key}:${Number(key) + 1 || ''}]` : named(selector)
    }
  }
}

/** The library caches a test by its text, so the text must say all of it. */
function named(selector: Selector): string {
  return `[?(${Buffer.from(JSON.stringify(selector)).toString('hex')})]`
}

const selectorOf = memo((code): Selector => JSON.parse(Buffer.from(code, 'hex').toString()))

function decide(code: string, names: object): boolean {
  const { _$_v: value, _$_property: key } = names as { _$_v: Json; _$_property: string | number }
  const selector = selectorOf(code)
  return selector.type === 'filter'
    ? passes(selector.test, value)
    : selector.type === 'keys' && selector.keys.includes(String(key))
}
