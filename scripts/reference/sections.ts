// Divides the JSON Schema of a source file into sections: one for each kind of object, however many keys take it.
import { sourceJsonSchema } from '../../lib/model/json-schema'

export interface Shape {
  type?: string | string[]
  kind?: string
  secret?: boolean
  description?: string
  default?: unknown
  const?: string
  enum?: string[]
  minimum?: number
  maximum?: number
  properties?: Record<string, Shape>
  required?: string[]
  additionalProperties?: Shape | boolean
  items?: Shape
  anyOf?: Shape[]
  oneOf?: Shape[]
  allOf?: Shape[]
  $ref?: string
  definitions?: Record<string, Shape>
}

export interface Section {
  title: string
  /** The value of `type` that chooses it. */
  variant?: string
  isMain: boolean
  shape: Shape
  keys: [string, Shape][]
  below: Section[]
}

/** For objects that several keys share, or that a key holds many of. Others are named after their key. */
const TITLES: Record<string, string> = {
  set: 'extract',
  connections: 'connection',
  'paginate.totalPages': 'paginate.hasMore',
  'environments.development': 'environment',
}

const root = sourceJsonSchema() as Shape

export const holdsAnyValue = ({ kind }: Shape) => kind === 'json' || kind === 'templated-json'

export function resolved(shape: Shape): Shape {
  const reference = (shape.allOf?.[0] ?? shape).$ref
  return { ...root.definitions?.[reference?.split('/').at(-1) ?? ''], ...shape }
}

export const entryOf = ({ additionalProperties: entry }: Shape) => (typeof entry === 'object' ? entry : undefined)

function objectsIn(given: Shape | undefined): Shape[] {
  if (!given || holdsAnyValue(given)) return []
  const shape = resolved(given)
  if (shape.properties) return [shape]
  return [...(shape.anyOf ?? shape.oneOf ?? []), shape.items, entryOf(shape)].flatMap(objectsIn)
}

const known = new Map<string, Section>()
const identityOf = (shape: Shape) => JSON.stringify(shape.properties)

export const sectionOf = (shape: Shape) => known.get(identityOf(shape))

function add(shape: Shape, title: string, isMain = false): Section {
  const variant = shape.properties?.type?.const
  const keys = Object.entries(shape.properties ?? {}).filter(([, key]) => key.const === undefined)
  const section = { title, variant, isMain, shape, keys, below: [] }
  known.set(identityOf(shape), section)
  return section
}

const main = (title: string, shape: Shape | undefined) => objectsIn(shape).map((each) => add(each, title, true))
const mains = [main('source', root), main('sync', root.properties?.syncs), main('call', root.properties?.test)].flat()

// Breadth first, so that a shared object is named after the shortest way to it.
const queue = mains.toReversed()
for (const section of queue) {
  for (const [key, value] of section.keys) {
    const path = section.isMain ? key : `${section.title}.${key}`
    const fresh = objectsIn(value).filter((shape) => !sectionOf(shape))
    const found = fresh.map((shape) => add(shape, TITLES[path] ?? path))
    section.below.push(...found)
    queue.push(...found)
  }
}

const withBelow = (section: Section): Section[] => [section, ...section.below.flatMap(withBelow)]

/** In reading order. */
export const SECTIONS = mains.flatMap(withBelow)
