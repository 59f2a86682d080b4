import { Document, isScalar, type ScalarTag, visit } from 'yaml'
import { Exact } from '../json/exact'

const LONGEST_INLINE = 72
const ONE_A_LINE = new Set(['headers', 'query', 'form', 'extract', 'set', 'state', 'params', 'columns'])

const exactNumber: ScalarTag = {
  tag: 'tag:yaml.org,2002:float',
  default: true,
  identify: (value) => value instanceof Exact,
  resolve: (text) => new Exact(text),
  stringify: ({ value }) => String(value),
}

/** A source as the text of a source file, laid out as a person would. */
export function printSource(source: unknown): string {
  const document = new Document(source, { customTags: [exactNumber], aliasDuplicateObjects: false })
  visit(document, {
    Pair(_, { key, value }) {
      if (typeof value !== 'object' || value === null || !('items' in value) || !isScalar(key)) return
      const text = String(value)
      const isFlat = !/.[[{](?!\{)|\\n/.test(text.replace(/\{\{.*?\}\}/g, ''))
      if (isFlat && text.length <= LONGEST_INLINE && !ONE_A_LINE.has(String(key.value)))
        Object.assign(value, { flow: true })
    },
  })
  return document.toString({ lineWidth: 0 })
}
