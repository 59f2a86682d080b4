import { type CheerioAPI, load } from 'cheerio/slim'
import { DomHandler, Element } from 'domhandler'
import { Parser } from 'htmlparser2'
import type { Json, JsonObject } from '../../json/value'
import { InletError, messageOf } from '../../model/errors'
import { select } from '../select/select'
import { limits, tooLarge } from './limits'
import type { Document, Reader } from './reader'

// Not a WeakMap, whose entries outlive quick collections, and would keep many pages in memory.
const ORIGIN = Symbol('origin')
type Traced = { [ORIGIN]?: { page: Page; element: Element } } | null

export const html: Reader = {
  untyped: true,
  parse: ({ text }) => documentOfPage(new Page(text), text),
  /** A selector within the record, or else the name of one of its fields. */
  pick(record, path, original) {
    const origin = (original as Traced)?.[ORIGIN]
    if (!origin || /^[/$]/.test(path)) return select(record, path)
    const field = select(record, path)
    return path !== '' && field !== undefined ? field : origin.page.values(path, origin.element)[0]
  },
}

export function documentOfPage(page: Page, text: string): Document {
  return { body: text, envelope: null, select: (path) => page.values(path)[0], records: (path) => page.records(path) }
}

/** The parser's work for each tag grows with the depth. */
class ShallowTree extends DomHandler {
  override onopentag(name: string, attributes: Record<string, string>): void {
    if (this.tagStack.length > limits.htmlDepth) {
      const message = `The HTML page is not read: it is nested more than ${limits.htmlDepth} levels deep.`
      throw new InletError({ code: 'limit', message, fix: 'Check "path", or keep the response with "file".' })
    }
    super.onopentag(name, attributes)
  }
}

/** A web page, read with CSS selectors. A path may end in `@name` to take an attribute. */
export class Page {
  readonly $: CheerioAPI
  private readonly tables: Element[]
  private readonly headings = new Map<Element | undefined, string[]>()
  private readonly grids = new Map<Element, (string | null)[]>()

  constructor(text: string) {
    if (text.length > limits.html) throw tooLarge('The HTML page', limits.html)
    const tree = new ShallowTree()
    // The parser that follows the HTML standard to the letter takes several times the time and memory.
    new Parser(tree).end(text)
    this.$ = load(tree.root)
    this.tables = this.find('table')
    for (const table of this.tables) addTableBody(table)
  }

  values(path: string, within?: Element): Json[] {
    const [, selector = path, attribute] = /^(.*?)\s*@([\w:.-]+)$/s.exec(path) ?? []
    return this.read(selector, attribute, within)
  }

  read(selector: string, attribute?: string, within?: Element): Json[] {
    return this.find(selector, within).flatMap((element) =>
      attribute === undefined ? [this.textOf(element)] : (element.attribs[attribute.toLowerCase()] ?? []),
    )
  }

  /** With no path, the rows of the page's one table. */
  records(path: string): Json[] | undefined {
    if (path === '' || path === '/') return this.tables.length === 1 ? this.records('table tr') : undefined
    const found = this.find(path)
    if (found.length === 0) {
      const parent = path.replace(/[\s>+~]*(\[[^\]]*\]|\([^)]*\)|[^\s>+~[(])+\s*$/, '')
      return parent !== '' && this.find(parent).length > 0 ? [] : undefined
    }
    return found
      .filter((element) => !isHeading(element))
      .map((element) => {
        const record = element.name === 'tr' ? this.rowOf(element) : { text: this.textOf(element), ...element.attribs }
        return Object.defineProperty(record, ORIGIN, { value: { page: this, element } })
      })
  }

  textOf(element: Element): string | null {
    return plainText(element).replace(/\s+/g, ' ').trim() || null
  }

  private find(selector: string, within?: Element): Element[] {
    if (within && /^\.?$/.test(selector)) return [within]
    try {
      return (within ? this.$(within).find(selector) : this.$.root().find(selector || '> *')).toArray()
    } catch (error) {
      const message = `${selector} is not a CSS selector: ${messageOf(error)}.`
      throw new InletError({ code: 'records', message, fix: 'Write one such as table.orders tr, or a.next@href.' })
    }
  }

  /** A row's cells, named by its table's headings. */
  private rowOf(row: Element): JsonObject {
    const table = row.parent?.parent as Element | undefined
    let names = this.headings.get(table)
    if (!names) {
      const rows = table ? childrenOf(table).flatMap(childrenOf) : []
      const heading = rows[rows.findIndex((each) => each.name === 'tr' && !isHeading(each)) - 1]
      const texts = heading ? this.cellsOf(heading) : []
      names = texts.map((text, at) => (text && texts.indexOf(text) === at ? text : `${text ?? 'column'}_${at + 1}`))
      this.headings.set(table, names)
    }
    return Object.fromEntries(this.cellsOf(row).map((text, at) => [names[at] ?? `column_${at + 1}`, text]))
  }

  /** A cell that spans columns or rows counts in each of them, so that the cells after it stay under their headings. */
  private cellsOf(row: Element): (string | null)[] {
    const rows = row.parent as Element
    if (!this.grids.has(row)) {
      const above: { text: string | null; left: number }[] = []
      for (const each of childrenOf(rows)) {
        const texts: (string | null)[] = []
        const fill = () => {
          for (let held = above[texts.length]; held && held.left-- > 0; held = above[texts.length])
            texts.push(held.text)
        }
        for (const cell of childrenOf(each).filter(({ name }) => name === 'td' || name === 'th')) {
          fill()
          const text = this.textOf(cell)
          for (let n = Math.min(Number(cell.attribs.colspan) || 1, 1000); n > 0; n--)
            above[texts.push(text) - 1] = { text, left: (Number(cell.attribs.rowspan) || 1) - 1 }
        }
        fill()
        this.grids.set(each, texts)
      }
    }
    return this.grids.get(row) ?? []
  }
}

export function childrenOf(element: Element): Element[] {
  return element.children.filter((child): child is Element => child.type === 'tag')
}

/** Browsers do, so a selector that was copied from one names it. */
function addTableBody(table: Element): void {
  const rows = childrenOf(table).filter(({ name }) => name === 'tr')
  if (rows.length === 0) return
  const body = new Element('tbody', {}, rows)
  const place = table.children.indexOf(rows[0] as Element)
  table.children = table.children.filter((child) => (child as Element).name !== 'tr').toSpliced(place, 0, body)
  for (const parent of [table, body]) {
    for (const [at, child] of parent.children.entries())
      Object.assign(child, { parent, prev: parent.children[at - 1] ?? null, next: parent.children[at + 1] ?? null })
  }
}

function isHeading(row: Element): boolean {
  if (row.name !== 'tr') return false
  return (row.parent as Element).name === 'thead' || childrenOf(row).every(({ name }) => name === 'th')
}

/** As it reads on screen: with no scripts, and with a gap where a line would break. */
function plainText(element: Element): string {
  let text = ''
  for (const child of element.children) {
    if (child.type === 'text') text += child.data
    else if (child.type === 'tag')
      text += /^(br|p|div|li|t[dhr]|h\d)$/.test(child.name) ? ` ${plainText(child)} ` : plainText(child)
  }
  return text
}
