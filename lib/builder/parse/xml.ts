import { pickFrom, XmlDocument } from '../../engine/decode/xml/document'
import { type Element, valueOfText } from '../../engine/decode/xml/element'
import { parseXml, XmlParser } from '../../engine/decode/xml/parser'
import { type Markup, markupTree } from '../markup'
import type { Parsed, ResponseText } from './parsed'

const NONE: never[] = []
const XML: Markup<Element> = {
  separator: '/',
  stepOf: ({ name }) => name,
  childrenOf: ({ children = NONE }) => children,
  attributesOf: ({ attributes = NONE }) => attributes,
  attributePath: (path, name) => `${path}/@${name}`,
  textOf: ({ text }) => valueOfText(text),
}

export function parseXmlResponse({ text, truncated }: ResponseText): Parsed | undefined {
  const document = new XmlDocument(truncated ? startOf(text) : parseXml(text))
  const { root } = document
  if (!root) return undefined
  return {
    root: { origin: 'xml', value: markupTree(root, `/${root.name}`, XML) },
    readable: {
      select: (path) => document.select(path),
      records: (path) => document.records(path),
      pick: (record, path) => pickFrom(record, path, record),
    },
  }
}

function startOf(text: string): Element {
  const parser = new XmlParser()
  parser.write(text)
  return parser.document
}
