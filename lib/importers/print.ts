import { Document, isMap, isScalar, type ScalarTag, visit, type YAMLMap } from 'yaml'
import { Exact } from '../json/exact'

const LONGEST_INLINE = 72
const ONE_A_LINE = new Set(['headers', 'query', 'form', 'extract', 'set', 'state', 'params', 'columns'])
const SHARED = new Set(['auth', 'headers', 'query', 'json', 'paginate', 'incremental'])
const SHORTEST_SHARED = 3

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
  aliasRepeats(document)
  return document.toString({ lineWidth: 0 })
}

/** A block of several lines that comes again is written once, under an anchor. */
function aliasRepeats(document: Document): void {
  const first = new Map<string, YAMLMap>()
  const counts = new Map<string, number>()
  visit(document, {
    Pair(_, pair) {
      const { key, value } = pair
      const name = isScalar(key) ? String(key.value) : ''
      if (!SHARED.has(name) || !isMap(value)) return
      const text = `${name} ${value}`
      const earlier = first.get(text)
      if (!earlier && !value.flow && value.items.length >= SHORTEST_SHARED) first.set(text, value)
      if (earlier && !earlier.anchor) {
        const count = (counts.get(name) ?? 0) + 1
        counts.set(name, count)
        earlier.anchor = count === 1 ? name : `${name}_${count}`
      }
      if (earlier) pair.value = document.createAlias(earlier)
      return visit.SKIP
    },
  })
}
