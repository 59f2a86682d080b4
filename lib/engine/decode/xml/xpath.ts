import fontoxpath, { type IDomFacade } from 'fontoxpath'
import { InletError, messageOf } from '../../../model/errors'
import { memo } from '../../../model/syntax/memo'
import { Element } from './element'

/** An element, or the text of anything else. */
export type Match = Element | string

export interface PlainPath {
  isAbsolute: boolean
  /** Whether the first name may be at any depth. */
  descends: boolean
  names: string[]
}

const NAME = String.raw`[\p{L}_][\p{L}\p{N}_.-]*`
const PLAIN = new RegExp(`^(/{0,2})((?:${NAME}:)?${NAME}(?:/(?:${NAME}:)?${NAME})*)$`, 'u')
const PREFIX = new RegExp(`("[^"]*"|'[^']*')|(?<![\\p{L}\\p{N}_.-])${NAME}:(?=[\\p{L}_*])`, 'gu')

/** Set for a path of element names only. */
export const plainPathOf = memo((path): PlainPath | false => {
  const [, start, names] = PLAIN.exec(path) ?? []
  return names !== undefined && { isAbsolute: start !== '', descends: start === '//', names: names.split('/') }
})

/** Plain paths are walked here, many times as fast as by the library, with or without a last attribute or `text()`. */
const planOf = memo((path) => {
  const [, head = path, tail] = /^(?:(.*[^/])\/)?(@[\w:.-]+|text\(\))$/.exec(path) ?? []
  const plain = plainPathOf(head.replace(/^\.\/(?!\/)/, ''))
  const own: PlainPath = { isAbsolute: false, descends: false, names: [] }
  return { plain: head === '.' || tail === path ? own : plain, tail, bare: path.replace(PREFIX, '$1') }
})

export function isNamed({ name, local }: { name: string; local: string }, wanted: string): boolean {
  return local === wanted || name === wanted || (wanted.includes(':') && wanted.endsWith(`:${local}`))
}

/** A prefix counts only to choose between siblings of one name. */
function named<T extends { name: string; local: string }>(nodes: T[] | undefined, wanted: string): T[] {
  const found = nodes?.filter((node) => isNamed(node, wanted)) ?? []
  const exact = found.length > 1 ? found.filter(({ name }) => name === wanted) : []
  return exact.length > 0 ? exact : found
}

export function evaluate(path: string, from: Element): Match[] {
  const { plain, tail, bare } = planOf(path)
  if (!plain) return evaluateInFull(bare, from, path)
  let found = [plain.isAbsolute ? documentAround(from) : from]
  for (const [at, name] of plain.names.entries()) {
    if (at === 0 && plain.descends) found = descendantsOf(found[0] as Element, name, [])
    else if (found.length === 1) found = named(found[0]?.children, name)
    else found = found.flatMap(({ children }) => named(children, name))
  }
  if (tail === undefined) return found
  if (tail === 'text()') return found.map(({ text }) => text).filter((text) => text !== '')
  return found.flatMap(({ attributes }) => named(attributes, tail.slice(1)).map(({ value }) => value))
}

export function documentAround(element: Element): Element {
  return element.parent ? documentAround(element.parent) : element
}

function descendantsOf(element: Element, name: string, found: Element[]): Element[] {
  for (const child of element.children ?? []) {
    if (isNamed(child, name)) found.push(child)
    descendantsOf(child, name, found)
  }
  return found
}

const [ELEMENT, ATTRIBUTE, TEXT, DOCUMENT] = [1, 2, 3, 9]
const nodes = new WeakMap<Element, Node>()

/** The tree as the library wants it, made only as far as it looks. */
class Node {
  readonly namespaceURI = null
  readonly prefix = null
  index = 0
  private madeChildren?: Node[]
  private madeAttributes?: Node[]

  constructor(
    readonly nodeType: number,
    readonly match: Match,
    readonly parent: Node | null,
    readonly localName = '',
    readonly nodeName = localName,
  ) {}

  static of(element: Element): Node {
    let node = nodes.get(element)
    if (!node) {
      const { parent, local, name } = element
      node = new Node(parent ? ELEMENT : DOCUMENT, element, parent ? Node.of(parent) : null, local, name)
      nodes.set(element, node)
    }
    return node
  }

  get name(): string {
    return this.nodeName
  }

  get value(): Match {
    return this.match
  }

  get attributeNodes(): Node[] {
    const attributes = this.match instanceof Element ? (this.match.attributes ?? []) : []
    this.madeAttributes ??= attributes.map(({ value, local, name }) => new Node(ATTRIBUTE, value, this, local, name))
    return this.madeAttributes
  }

  get children(): Node[] {
    if (this.madeChildren || typeof this.match === 'string') return this.madeChildren ?? []
    const { text, children = [] } = this.match
    const texts = (from = 0, to = text.length) => (to > from ? [new Node(TEXT, text.slice(from, to), this)] : [])
    const made = children.flatMap((child, at) => [...texts(children[at - 1]?.offset, child.offset), Node.of(child)])
    made.push(...texts(children.at(-1)?.offset))
    for (const [index, node] of made.entries()) node.index = index
    this.madeChildren = made
    return made
  }
}

const facade = {
  getAllAttributes: (node: Node) => node.attributeNodes,
  getAttribute: (node: Node, name: string) => node.attributeNodes.find((one) => one.localName === name)?.match ?? null,
  getChildNodes: (node: Node) => node.children,
  getData: (node: Node) => node.match,
  getFirstChild: (node: Node) => node.children[0] ?? null,
  getLastChild: (node: Node) => node.children.at(-1) ?? null,
  getNextSibling: (node: Node) => node.parent?.children[node.index + 1] ?? null,
  getPreviousSibling: (node: Node) => node.parent?.children[node.index - 1] ?? null,
  getParentNode: (node: Node) => node.parent,
} as unknown as IDomFacade

function evaluateInFull(bare: string, from: Element, written: string): Match[] {
  const { evaluateXPath } = fontoxpath
  try {
    const results: unknown[] = evaluateXPath(bare, Node.of(from), facade, null, evaluateXPath.ALL_RESULTS_TYPE)
    return results.map((result) => (result instanceof Node ? result.match : String(result)))
  } catch (error) {
    const reason = /\b[A-Z]{4}\d{4}\b[:,]? *(.{0,120})/.exec(messageOf(error))?.[1] ?? messageOf(error)
    throw new InletError({
      code: 'records',
      message: `The response is XML, and ${written} does not work as XPath: ${reason}`,
      fix: 'Write a path such as /feed/order, price/@currency or name/text().',
    })
  }
}
