import * as z from 'zod'
import { isObject } from '../json/value'
import type { KeyPath } from './errors'
import { type Reference, referencesOf } from './syntax/expression'
import { expressionsOf } from './syntax/template'

/** A name that a template or an expression reads, and the key under which it stands. */
export interface Use extends Reference {
  path: KeyPath
}

/** Every name read inside a parsed value. Its schema says which of its strings are templates or expressions. */
export function usesIn(schema: z.core.$ZodType, value: unknown, path: KeyPath = []): Use[] {
  if (value == null) return []
  const kind = z.globalRegistry.get(schema)?.kind
  if (kind === 'expression')
    return typeof value === 'string' ? referencesOf(value).map((use) => ({ ...use, path })) : []
  if (kind === 'template') return typeof value === 'string' ? usesInTemplates(value, path) : []
  if (kind === 'templated-json') return usesInTemplates(value, path)
  if (kind) return []

  const inEntries = (schemaOf: (key: string) => z.core.$ZodType | undefined) =>
    Object.entries(isObject(value) ? value : {}).flatMap(([key, entry]) => {
      const inner = schemaOf(key)
      return inner ? usesIn(inner, entry, [...path, key]) : []
    })
  const { def } = (schema as z.core.$ZodTypes)._zod
  switch (def.type) {
    case 'object':
      return inEntries((key) => def.shape[key])
    case 'record':
      return inEntries(() => def.valueType)
    case 'array':
      return Array.isArray(value) ? value.flatMap((item, index) => usesIn(def.element, item, [...path, index])) : []
    case 'union':
      return def.options.filter((option) => fitsType(option, value)).flatMap((option) => usesIn(option, value, path))
    case 'optional':
    case 'nullable':
    case 'default':
      return usesIn(def.innerType, value, path)
    case 'pipe':
      return usesIn(def.out, value, path)
    case 'lazy':
      return usesIn(def.getter(), value, path)
    default:
      return []
  }
}

function fitsType(option: z.core.$ZodType, value: unknown): boolean {
  const type = option instanceof z.ZodObject ? option.shape.type : undefined
  return !(type instanceof z.ZodLiteral) || (isObject(value) && value.type === type.value)
}

function usesInTemplates(value: unknown, path: KeyPath): Use[] {
  if (typeof value === 'string')
    return expressionsOf(value)
      .flatMap(referencesOf)
      .map((use) => ({ ...use, path }))
  if (Array.isArray(value)) return value.flatMap((item, index) => usesInTemplates(item, [...path, index]))
  return isObject(value) ? Object.entries(value).flatMap(([key, item]) => usesInTemplates(item, [...path, key])) : []
}
