import { isObject, type Json } from '../../json/value'
import { ANY, parsePath, type Step } from '../../model/syntax/path'
import { matchesOf } from './json-path'

/** A copy of a value without what some paths match, inside lists too. The value itself is not changed. */
export function withoutPaths(value: Json, paths: string[]): Json {
  return paths.reduce((rest, path) => placesOf(rest, path).reduce(omit, rest), value)
}

/** Last first, so that taking out an item does not move those still to go. */
function placesOf(value: Json, path: string): Step[][] {
  const { steps, selectors = [] } = parsePath(path)
  if (steps) return [steps]
  return matchesOf(value, selectors)
    .reverse()
    .map(({ pointer }) => parsePath(pointer).steps ?? [])
}

function omit(value: Json, [step, ...rest]: Step[]): Json {
  if (step === undefined) return value
  const remainder = (item: Json, key: string): Json[] =>
    step !== ANY && step !== key ? [item] : rest.length > 0 ? [omit(item, rest)] : []
  if (Array.isArray(value)) return value.flatMap((item, index) => remainder(item, String(index)))
  if (!isObject(value) || (step !== ANY && !Object.hasOwn(value, step))) return value
  if (step !== ANY) {
    const { [step]: field = null, ...others } = value
    return rest.length > 0 ? { ...value, [step]: omit(field, rest) } : others
  }
  return Object.fromEntries(
    Object.entries(value).flatMap(([key, field]) => remainder(field, key).map((kept) => [key, kept])),
  )
}
