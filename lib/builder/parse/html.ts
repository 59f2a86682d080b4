import type { Element } from 'domhandler'
import { childrenOf, documentOfPage, html, Page } from '../../engine/decode/html'
import { markupTree } from '../markup'
import type { Parsed, ResponseText } from './parsed'

const PLAIN_NAME = /^[a-z_][\w-]*$/i

export function parseHtmlResponse({ text }: ResponseText): Parsed | undefined {
  const page = new Page(text)
  const body = page.$('body')[0] ?? page.$.root().children()[0]
  if (!body) return undefined
  const value = markupTree<Element>(body, stepOf(body, 0), {
    separator: ' > ',
    stepOf,
    childrenOf,
    attributesOf: ({ attributes }) => attributes.filter(({ name }) => name !== 'class' && name !== 'style'),
    attributePath: (path, name) => `${path}@${name}`,
    textOf: (element) => page.textOf(element),
  })
  return {
    root: { origin: 'html', value },
    readable: { ...documentOfPage(page, text), pick: (record, path) => html.pick?.(record, path, record) },
  }
}

/** Cells are told apart by their place, rows not at all, and other elements by their first class. */
function stepOf({ name, attribs }: Element, position: number): string {
  if (name === 'td' || name === 'th') return `${name}:nth-child(${position + 1})`
  const kind = name === 'tr' ? undefined : attribs.class?.split(/\s+/).find((word) => PLAIN_NAME.test(word))
  return name.replace(/[^\w-]/g, '\\$&') + (kind ? `.${kind}` : '')
}
