import type { SampleNode } from '../../reports'
import { markupTree } from '../tree'
import { type Element, valueOfText } from './element'
import { XmlParser } from './parser'

/** The text may be only the start of a document. */
export function xmlTree(text: string): SampleNode | undefined {
  const parser = new XmlParser()
  parser.write(text)
  const root = parser.document.children?.[0]
  return (
    root &&
    markupTree<Element>(root, `/${root.name}`, {
      separator: '/',
      stepOf: ({ name }) => name,
      childrenOf: ({ children = [] }) => children,
      attributesOf: ({ attributes = [] }) => attributes.map(({ name, value }) => [name, value]),
      attributePath: (path, name) => `${path}/@${name}`,
      textOf: ({ text }) => valueOfText(text),
    })
  )
}
