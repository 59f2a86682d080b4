import { referencesOf } from '../../model/syntax/expression'
import { expressionsOf } from '../../model/syntax/template'

/** The names, such as `params` or `page`, that the templates inside a value start from. */
export function rootsIn(value: unknown): string[] {
  if (typeof value === 'string')
    return expressionsOf(value).flatMap((each) => referencesOf(each).map(({ root }) => root))
  return typeof value === 'object' && value !== null ? Object.values(value).flatMap(rootsIn) : []
}

/** Whether its templates give the same for every request. */
export const readsOnlySettings = (value: unknown) =>
  rootsIn(value).every((root) => root === 'params' || root === 'secrets')

export const readsPosition = (value: unknown) => rootsIn(value).some((root) => root === 'since' || root === 'window')
