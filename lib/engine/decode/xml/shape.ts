// Elements as JSON. XML does not say what is a list, so all records are looked at before any is converted.
import type { Json, JsonObject } from '../../../json/value'
import { unclear } from '../reader'
import { type Element, localOf, valueOfText } from './element'

const ELEMENT = Symbol('element')
const SCHEMA_HINTS = /:(nil|type|schemaLocation|noNamespaceSchemaLocation)$/

/** What is known of the elements at one place in the records. */
export class Shape {
  private readonly children = new Map<string, Shape>()
  /** The keys given to attributes and to text. */
  private readonly keys = new Map<string, string>()
  private readonly givenKeys = new Set<string>()
  key: string
  isList: boolean
  /** Text and elements side by side, as in a paragraph. */
  isMixed = false
  /** Whether, as items of a list, they need to be objects. */
  hasFields = false
  /** Set once rows have been made on the belief that it is no list. */
  private isSettled = false
  private lastParent?: Element
  private next?: Shape
  private first?: Shape

  constructor(
    /** Names of elements that are always lists. */
    private readonly lists: string[] = [],
    private readonly settles = false,
    private readonly name = '',
    local = '',
    parent = '',
  ) {
    this.key = local
    this.isList = lists.includes(local) || lists.includes(name) || isPluralOf(parent, local)
  }

  learn(element: Element): void {
    element.shape = this
    if (element.attributes?.some(({ name }) => !SCHEMA_HINTS.test(name))) this.hasFields = true
    if (!element.children) return
    this.hasFields = true
    if (element.text !== '' && element.text.trim() !== '') this.isMixed = true
    let previous: Shape | undefined
    let names: Set<string> | undefined
    for (const child of element.children) {
      // Records mostly have the same children in the same order.
      let shape = previous ? previous.next : this.first
      if (shape?.name !== child.name) {
        shape = this.children.get(child.name)
        if (!shape) {
          names ??= new Set(element.children.map(({ name }) => name))
          shape = this.childFor(child, element, names)
        }
        if (previous) previous.next = shape
        else this.first = shape
      }
      if (shape.lastParent === element && !shape.isList) shape.repeat(element)
      shape.lastParent = element
      shape.learn(child)
      previous = shape
    }
    for (const child of element.children) (child.shape as Shape).lastParent = undefined
  }

  /** The key of an attribute or of text, the same in every record. A child element has the first claim to a name. */
  keyFor(what: string, wanted: string): string {
    let key = this.keys.get(what)
    if (key === undefined) {
      key = this.children.has(`:${wanted}`) || this.givenKeys.has(wanted) ? what : wanted
      this.keys.set(what, key)
      this.givenKeys.add(key)
    }
    return key
  }

  addNamesTo(names: Set<string>): void {
    for (const [name, child] of this.children) if (name === child.name) child.addNamesTo(names.add(localOf(name)))
  }

  settle(): void {
    this.isSettled = this.settles
    for (const [name, child] of this.children) if (name === child.name) child.settle()
  }

  private repeat(parent: Element): void {
    if (this.isSettled) {
      throw unclear(
        `<${this.name}> repeats inside <${parent.name}>, but earlier responses had one at most, and it was loaded as a single value.`,
        `Say that it is a list: xml: { lists: [${[...this.lists, this.key].join(', ')}] }.`,
      )
    }
    this.isList = true
  }

  /** Prefixes are left out, as they may change, except to tell `atom:link` from `link`. */
  private childFor({ name, local }: Element, parent: Element, siblings: Set<string>): Shape {
    const namesake = this.children.get(local) ?? this.children.get(`:${local}`)
    if (namesake && !siblings.has(namesake.name)) return namesake
    const shape = new Shape(this.lists, this.settles, name, local, parent.local)
    if (namesake && name === local && !namesake.isSettled) namesake.key = namesake.name
    else if (namesake) shape.key = name === local ? `:${name}` : name
    else this.children.set(`:${local}`, shape)
    if (this.givenKeys.has(shape.key)) shape.key = `:${name}`
    this.children.set(name, shape)
    return shape
  }
}

/** `<tags><tag>` and `<OrderList><Order>` are lists even with one item. */
function isPluralOf(parent: string, child: string): boolean {
  const [many, one] = [parent.toLowerCase().replace(/[_-]/g, ''), child.toLowerCase().replace(/[_-]/g, '')]
  const plurals = [`${one}s`, `${one}es`, `${one.slice(0, -1)}ies`, `${one}list`, `arrayof${one}`]
  return one !== '' && plurals.includes(many)
}

export function recordOf(element: Element): JsonObject {
  const record: JsonObject & { [ELEMENT]?: Element } = fieldsOf(element)
  // A symbol is no field, so nothing else sees it.
  record[ELEMENT] = element
  return record
}

export function elementOf(record: Json): Element | undefined {
  return (record as { [ELEMENT]?: Element } | null)?.[ELEMENT]
}

/** An element as an object: its attributes, its children, and as `value` any text of its own. */
export function fieldsOf(element: Element, withAttributes = true): JsonObject {
  const fields: JsonObject = {}
  const shape = element.shape as Shape
  if (withAttributes && element.attributes) addAttributes(fields, '', element, shape)
  if (!element.children || shape.isMixed) {
    const text = valueOfText(element.allText)
    if (text !== null) fields[shape.keyFor('#text', 'value')] = text
  }
  for (const child of element.children ?? []) {
    const { key, isList, isMixed, hasFields } = child.shape as Shape
    if (isList) {
      const item = hasFields ? recordOf(child) : valueOfText(child.text)
      if (Object.hasOwn(fields, key)) (fields[key] as Json[]).push(item)
      else put(fields, key, [item])
      continue
    }
    const value = !child.children
      ? valueOfText(child.text)
      : isMixed
        ? valueOfText(child.allText)
        : fieldsOf(child, false)
    if (value !== null || !hasFields) put(fields, key, value)
    // Beside it, its attributes have the same columns whether or not it has content.
    if (child.attributes) addAttributes(fields, `${key}_`, child, shape)
  }
  return fields
}

function addAttributes(fields: JsonObject, prefix: string, { attributes = [] }: Element, holder: Shape): void {
  for (const { name, local, value } of attributes) {
    if (name !== local && SCHEMA_HINTS.test(name)) continue
    put(fields, holder.keyFor(`${prefix}@${name}`, prefix + local), value === '' ? null : value)
  }
}

function put(fields: JsonObject, key: string, value: Json): void {
  if (key === '__proto__') Object.defineProperty(fields, key, { value, enumerable: true, writable: true })
  else fields[key] = value
}
