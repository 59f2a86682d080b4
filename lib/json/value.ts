import { Exact } from './exact'

export type Json = null | boolean | number | string | Exact | Json[] | JsonObject

export interface JsonObject {
  [key: string]: Json
}

/** Marks an object with a field that is costly to read, so that it is read only when it is named. */
export const DEFERS = Symbol('defers')

export function defer(object: JsonObject, key: string, read: () => Json | undefined): JsonObject {
  return Object.defineProperties(object, { [key]: { get: read, enumerable: true }, [DEFERS]: { value: true } })
}

export function isObject(value: unknown): value is JsonObject {
  return typeof value === 'object' && value !== null && !Array.isArray(value) && !(value instanceof Exact)
}

/** An object's own field, so that `constructor` is a name like any other. */
export function fieldOf(value: Json | undefined, key: string): Json | undefined {
  return isObject(value) && Object.hasOwn(value, key) ? value[key] : undefined
}

export function listOf<T>(value: T | T[] | null | undefined): T[] {
  return value == null ? [] : Array.isArray(value) ? value : [value]
}

export function isEqual(a: Json | undefined, b: Json | undefined): boolean {
  if (a === b) return true
  if (a instanceof Exact) return b instanceof Exact && a.text === b.text
  if (Array.isArray(a)) return Array.isArray(b) && a.length === b.length && a.every((item, i) => isEqual(item, b[i]))
  if (!isObject(a) || !isObject(b)) return false
  for (const key in a) if (!isEqual(a[key], fieldOf(b, key))) return false
  return Object.keys(a).length === Object.keys(b).length
}
