// What a form needs to know of a schema, with zod's wrappers taken off.
import * as z from 'zod'

type Schema = z.core.$ZodType

interface Facts {
  title?: string
  description?: string
  optional?: boolean
  /** The value that holds when the key is left out. */
  fallback?: unknown
  /** What the text means: template, expression, path, duration… */
  kind?: string
  secret?: boolean
  /** Set if the value is a file's content. */
  file?: 'text' | 'base64'
  examples?: string[]
  /** Set by a form whose layout follows from the key being there: emptying its field then keeps it. */
  held?: boolean
  /** Set by a form where text that reads as a number or a boolean is to be written as one. */
  typed?: boolean
}

/** Parts are behind functions, because a call holds calls. */
type Structure =
  | { is: 'text' }
  | { is: 'number' }
  | { is: 'boolean' }
  | { is: 'json' }
  | { is: 'choice'; options: string[] }
  | { is: 'list'; item(): Shape }
  | { is: 'map'; item(): Shape }
  | { is: 'object'; fields(): Record<string, Shape>; oneOf: string[] }
  | { is: 'variants'; key: string; options: Map<string, Shape> }
  | { is: 'either'; options: Shape[] }

export type Shape = Facts & Structure
export type ShapeOf<Is extends Shape['is']> = Facts & Extract<Structure, { is: Is }>

const known = new WeakMap<Schema, Shape>()

export function shapeOf(schema: Schema): Shape {
  let shape = known.get(schema)
  if (!shape) {
    const facts = z.globalRegistry.get(schema) as Facts | undefined
    shape = { ...(facts?.kind?.endsWith('json') ? { is: 'json' } : structureOf(schema)), ...facts } as Shape
    known.set(schema, shape)
  }
  return shape
}

function structureOf(schema: Schema): Shape {
  const { def } = (schema as z.core.$ZodTypes)._zod
  switch (def.type) {
    case 'optional':
      return { ...shapeOf(def.innerType), optional: true }
    case 'default':
    case 'prefault':
      return { ...shapeOf(def.innerType), optional: true, fallback: def.defaultValue }
    case 'nullable':
      return shapeOf(def.innerType)
    case 'pipe':
      return shapeOf(def.in._zod.def.type === 'transform' ? def.out : def.in)
    case 'lazy':
      return shapeOf(def.getter())
    case 'string':
      return { is: 'text' }
    case 'number':
    case 'boolean':
      return { is: def.type }
    case 'enum':
      return { is: 'choice', options: Object.values(def.entries).map(String) }
    case 'literal':
      return { is: 'choice', options: def.values.map(String) }
    case 'array':
      return { is: 'list', item: () => shapeOf(def.element) }
    case 'record':
      return { is: 'map', item: () => shapeOf(def.valueType) }
    case 'object': {
      const fields = () => Object.fromEntries(Object.entries(def.shape).map(([key, each]) => [key, shapeOf(each)]))
      return { is: 'object', fields, oneOf: alternativesOf(def) }
    }
    case 'union':
      return unionOf(def)
    default:
      return { is: 'json' }
  }
}

function unionOf(def: z.core.$ZodUnionDef): Shape {
  const options = def.options.filter((option) => option._zod.def.type !== 'null').map(shapeOf)
  if (!('discriminator' in def)) return { is: 'either', options }
  const key = String(def.discriminator)
  const tagged = options.flatMap((option) => {
    const tag = option.is === 'object' ? option.fields()[key] : undefined
    return tag?.is === 'choice' ? tag.options.map((id) => [id, option] as const) : []
  })
  return { is: 'variants', key, options: new Map(tagged) }
}

/** The keys of an "exactly one of" rule: it refuses an empty object, and accepts any one of them alone. */
function alternativesOf({ checks = [], shape }: z.core.$ZodObjectDef): string[] {
  return checks.flatMap(({ _zod: { def } }) => {
    const accepts = (def as Partial<z.core.$ZodCustomDef>).fn
    return accepts && !accepts({}) ? Object.keys(shape).filter((key) => accepts({ [key]: '' })) : []
  })
}

/** Of a short and a long form, the one in which a value is written. */
export function formOf({ options }: ShapeOf<'either'>, value: unknown): Shape {
  return options.find((option) => sortsOf(value).includes(option.is)) ?? (options[0] as Shape)
}

function sortsOf(value: unknown): Shape['is'][] {
  if (value == null) return []
  if (typeof value === 'object') return Array.isArray(value) ? ['list'] : ['object', 'map', 'variants']
  if (typeof value === 'boolean') return ['boolean']
  return typeof value === 'string' ? ['text', 'choice'] : ['number', 'text']
}

/** The shape of what stands under one key of a value. */
export function shapeUnder(shape: Shape, value: object, key: string): Shape | undefined {
  if (shape.is === 'either') return shapeUnder(formOf(shape, value), value, key)
  if (shape.is === 'variants') {
    const chosen = shape.options.get(Reflect.get(value, shape.key))
    return chosen && shapeUnder(chosen, value, key)
  }
  if (shape.is === 'list' || shape.is === 'map') return shape.item()
  if (shape.is === 'object') return shape.fields()[key]
  return shape.is === 'json' ? shape : undefined
}
