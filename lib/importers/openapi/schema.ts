// A response as its schema says it will be, so that it can be looked at as a real one is.
import { isObject, type Json, type JsonObject, listOf } from '../../json/value'
import type { Part } from './part'

const DEEPEST = 5
const MOST_VALUES = 1500
const MOST_BRANCHES = 100
/** Stands for a text that the schema calls a link. */
export const SOME_LINK = 'https://example.test/next'

/** A schema with its `allOf`, `oneOf` and `anyOf` laid over each other. */
export interface Shape {
  type?: string
  fields: Map<string, Part>
  required: Set<string>
  items?: Part
  /** The schema of every value, for an object whose keys are data. */
  values?: Part
  unresolved: Part[]
  keyword(name: string): Json | undefined
}

const shapes = new WeakMap<object, Shape>()

export function shapeOf(schema: Part): Shape {
  if (!isObject(schema.value)) return merge(schema)
  const shape = shapes.get(schema.value) ?? merge(schema)
  shapes.set(schema.value, shape)
  return shape
}

function merge(schema: Part): Shape {
  const branches = [{ part: schema, isCertain: true }]
  const keyword = (name: string) => branches.find(({ part }) => part.get(name).exists)?.part.get(name).value
  const shape: Shape = { fields: new Map(), required: new Set(), unresolved: [], keyword }
  for (const { part, isCertain } of branches) {
    if (part.unresolved) shape.unresolved.push(part)
    const type = listOf(part.get('type').value).find((each) => typeof each === 'string' && each !== 'null')
    shape.type ??= type as string | undefined
    for (const [name, field] of part.get('properties').entries())
      if (!shape.fields.has(name)) shape.fields.set(name, field)
    if (isCertain) for (const name of part.get('required').items()) shape.required.add(String(name.value))
    const [items, values] = [part.get('items'), part.get('additionalProperties')]
    // OpenAPI 2 has no `anyOf`, and generators write it as `items` on a schema with no type.
    const alternatives = type === undefined ? items.items() : []
    if ((items.exists || items.unresolved) && alternatives.length === 0) shape.items ??= items.items()[0] ?? items
    if (isObject(values.value)) shape.values ??= values
    const add = (parts: Part[], isCertain: boolean) => {
      for (const part of parts) {
        const isNew = part.unresolved || !branches.some((branch) => branch.part.value === part.value)
        if (isNew && branches.length < MOST_BRANCHES) branches.push({ part, isCertain })
      }
    }
    add(part.get('allOf').items(), isCertain)
    add([...part.get('oneOf').items(), ...part.get('anyOf').items(), ...alternatives], false)
  }
  shape.type ??= shape.fields.size > 0 || shape.values ? 'object' : shape.items && 'array'
  return shape
}

export interface Sample {
  value?: Json
  unresolved: Part[]
}

/** It is filled from the top down, so a schema that is huge or holds itself loses only its depths. */
export function sampleOf(schema: Part): Sample {
  const sample: Sample = { unresolved: [] }
  const queue: [schema: Part, depth: number, put: (value: Json) => void][] = [
    [schema, 0, (value) => Object.assign(sample, { value })],
  ]
  for (const [part, depth, put] of queue) {
    const shape = shapeOf(part)
    const visit = (inner: Part, putInner: (value: Json) => void) =>
      depth < DEEPEST && queue.length < MOST_VALUES && queue.push([inner, depth + 1, putInner])
    sample.unresolved.push(...shape.unresolved)
    if (shape.type === 'array') {
      const list: Json[] = []
      put(list)
      const { items } = shape
      // One object in a list would read as a wrapper, and lists of two values side by side as columns.
      if (items && shapeOf(items).type) visit(items, (item) => list.push(...(isObject(item) ? [item, item] : [item])))
      else list.push({}, {})
      if (items?.unresolved) sample.unresolved.push(items)
    } else if (shape.type === 'object') {
      const object: JsonObject = {}
      put(object)
      for (const [name, field] of shape.fields)
        if (name !== '__proto__') visit(field, (value) => Object.assign(object, { [name]: value }))
      if (shape.values && shape.fields.size === 0 && depth < 2 && shapeOf(shape.values).fields.size > 0)
        visit(shape.values, (value) => Object.assign(object, { 1: value, 2: value }))
    } else if (shape.type || depth > 0) put(singleValueOf(shape))
  }
  return sample
}

export function singleValueOf({ type, keyword }: Shape): Json {
  if (type === 'boolean') return true
  if (type === 'integer' || type === 'number') return 100
  const isLink = /^ur[il]/.test(String(keyword('format'))) || /^https?:/.test(String(keyword('example')))
  return isLink ? SOME_LINK : 'text'
}
