import { hash } from 'node:crypto'
import { stringifyJson } from '../../json/stringify'
import { isObject, type Json } from '../../json/value'

/** The same for the same data, in whatever order an API writes its fields. */
export function digestOf(value: Json): string {
  return hash('sha256', stringifyJson(sorted(value)), 'base64url').slice(0, 22)
}

function sorted(value: Json): Json {
  if (Array.isArray(value)) return value.map(sorted)
  if (!isObject(value)) return value
  return Object.keys(value)
    .sort()
    .map((key) => [key, sorted(value[key] as Json)])
}
