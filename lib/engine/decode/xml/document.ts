import type { Json } from '../../../json/value'
import { select } from '../../select/select'
import type { Document, Reading } from '../reader'
import { Element, valueOfText } from './element'
import { elementOf, fieldsOf, recordOf, Shape } from './shape'
import { documentAround, evaluate, type Match } from './xpath'

const shapes = new WeakMap<Reading, Shape>()

/** The shape of a call's records, which holds from page to page. */
export function shapeFor(reading: Reading): Shape {
  const shape = shapes.get(reading) ?? new Shape(reading.xml?.lists, reading.infersColumns)
  shapes.set(reading, shape)
  return shape
}

export class XmlDocument implements Document {
  readonly root: Element
  private converted?: Json

  constructor(
    private readonly top: Element,
    private readonly reading: Reading = {},
  ) {
    this.root = top.children?.[0] as Element
  }

  get body(): Json {
    this.converted ??= { [this.root.local]: convert(this.root, this.reading.xml?.lists) }
    return this.converted
  }

  get envelope(): Json {
    const { batchesAt } = this.reading
    for (const match of batchesAt === undefined ? [] : this.find(batchesAt))
      if (match instanceof Element) match.isRecord = true
    // As a list, an Atom link keeps its relation and its address together.
    const around = (element: Element): Element => copyOf(element, (child) => !child.isRecord)
    return this.root.isRecord && !/^envelope$/i.test(this.root.local)
      ? null
      : { [this.root.local]: convert(around(this.root), ['link']) }
  }

  /** A path may leave out the root element. */
  find(path: string): Match[] {
    if (path === '' || path === '/') return [this.root]
    const found = evaluate(path, this.top)
    return found.length > 0 || path.startsWith('/') ? found : evaluate(path, this.root)
  }

  select(path: string): Json | undefined {
    return valueOfMatches(this.find(path))
  }

  records(path: string): Json[] | undefined {
    const found = this.find(path)
    if (found.length === 0) return this.hasParentOf(path) ? [] : undefined
    const shape = shapeFor(this.reading)
    for (const match of found) {
      if (typeof match === 'string') continue
      match.isRecord = true
      shape.learn(match)
    }
    shape.settle()
    // Records inside records are learned twice, and the last time counts.
    return found.map((match) => (typeof match === 'string' ? valueOfText(match) : recordOf(match)))
  }

  lists(): string[] {
    const found = new Set<string>()
    const visit = (element: Element, path: string) => {
      const seen = new Set<string>()
      for (const child of element.children ?? []) {
        if (seen.has(child.local)) found.add(`${path}/${child.local}`)
        else visit(child, `${path}/${child.local}`)
        seen.add(child.local)
      }
    }
    visit(this.top, '')
    return [...found].sort((a, b) => a.length - b.length)
  }

  private hasParentOf(path: string): boolean {
    const masked = path.replace(/"[^"]*"|'[^']*'/g, (text) => '_'.repeat(text.length))
    const lastStep = /\/{0,2}[^/[\]]+(\[([^[\]]|\[[^\]]*\])*\])*$/.exec(masked)
    const parent = path.slice(0, lastStep?.index ?? 0)
    // The document has one child, so a path that misses it is a mistake.
    return parent === '' ? !/^\/[^/]/.test(path) : this.find(parent).length > 0
  }
}

/** A copy, so that the shapes of elements that are records are left as they are. */
function copyOf(element: Element, keeps: (child: Element) => boolean = () => true): Element {
  const { name, local, attributes, text, offset, children } = element
  const kept = children?.filter(keeps).map((child) => copyOf(child, keeps))
  return Object.assign(new Element(name, local), { attributes, text, offset, children: kept })
}

function convert(element: Element, lists?: string[]): Json {
  if (!element.children && !element.attributes) return valueOfText(element.text)
  const copy = copyOf(element)
  new Shape(lists).learn(copy)
  return fieldsOf(copy)
}

function valueOfMatches(matches: Match[], isList = false): Json | undefined {
  const values = matches.map((match) => {
    if (typeof match === 'string') return valueOfText(match)
    if (!match.children || match.shape?.isMixed || match.text.trim() !== '') return valueOfText(match.allText)
    return match.shape ? fieldsOf(match) : convert(match)
  })
  return values.length > 1 || (isList && values.length > 0) ? values : values[0]
}

/** XPath from the record's element. `/id` and `price_currency` work too, as they do on JSON. */
export function pickFrom(record: Json, path: string, original: Json): Json | undefined {
  const element = elementOf(original)
  if (!element || path === '' || path === '/' || /^\$($|[.[])/.test(path)) return select(record, path)
  const isInside =
    /^\/[^/]/.test(path) && path.split(/[/[]/)[1]?.replace(/.*:/, '') !== documentAround(element).children?.[0]?.local
  const relative = isInside ? path.slice(1) : path
  const field = select(record, path)
  if (Array.isArray(field)) return field
  const found = evaluate(relative, element)
  if (found.length === 0) return field
  return valueOfMatches(found, passesList(element, relative))
}

/** Whether a path of names goes through a list, so that one match is a list too. */
function passesList(from: Element, path: string): boolean {
  let element: Element | undefined = from
  for (const step of path.includes('[') ? [] : path.split('/')) {
    if (step === '.') continue
    element = element?.children?.find(({ name, local }) => local === step || name === step)
    if (element?.shape?.isList) return true
  }
  return false
}
