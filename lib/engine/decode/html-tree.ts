import type { Element } from 'domhandler'
import type { SampleNode } from '../reports'
import { childrenOf, Page } from './html'
import { markupTree } from './tree'

const PLAIN_NAME = /^[a-z_][\w-]*$/i

export function htmlTree(text: string): SampleNode | undefined {
  const page = new Page(text)
  const body = page.$('body')[0] ?? page.$.root().children()[0]
  return (
    body &&
    markupTree<Element>(body, stepOf(body), {
      separator: ' > ',
      stepOf,
      childrenOf,
      attributesOf: ({ attribs }) => Object.entries(attribs).filter(([name]) => !/^(class|style)$/.test(name)),
      attributePath: (path, name) => `${path}@${name}`,
      textOf: (element) => page.textOf(element),
    })
  )
}

/** Cells are told apart by their place, rows not at all, and other elements by their first class. */
function stepOf(element: Element): string {
  const { name, attribs, parent } = element
  if (name === 'td' || name === 'th') return `${name}:nth-child(${childrenOf(parent as Element).indexOf(element) + 1})`
  const kind = name === 'tr' ? undefined : attribs.class?.split(/\s+/).find((word) => PLAIN_NAME.test(word))
  return name.replace(/[^\w-]/g, '\\$&') + (kind ? `.${kind}` : '')
}
