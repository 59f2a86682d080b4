import type { SampleNode } from '../reports'

const SHOWN_OF_A_KIND = 20
const MOST_NODES = 20_000
const MOST_CHARACTERS = 2000

/** How to walk a tree of markup. */
export interface Markup<T> {
  /** Joins the steps of a path. */
  separator: string
  stepOf(element: T): string
  childrenOf(element: T): T[]
  attributesOf(element: T): [name: string, value: string][]
  attributePath(path: string, name: string): string
  textOf(element: T): string | null
}

/** Enough of a document to click in: the first few of each kind of element. */
export function markupTree<T>(root: T, rootPath: string, markup: Markup<T>): SampleNode {
  let left = MOST_NODES
  function nodeOf(element: T, path: string, repeats: boolean): SampleNode {
    const kinds = new Map<string, T[]>()
    for (const child of markup.childrenOf(element)) {
      const step = markup.stepOf(child)
      const kind = kinds.get(step) ?? []
      if (kind.length < SHOWN_OF_A_KIND) kinds.set(step, [...kind, child])
    }
    const children: SampleNode[] = markup
      .attributesOf(element)
      .map(([name, value]) => ({ label: `@${name}`, path: markup.attributePath(path, name), value: cut(value) }))
    for (const [step, kind] of kinds)
      for (const [index, child] of kind.entries())
        if (left-- > (index === 0 ? -MOST_NODES : 0))
          children.push(nodeOf(child, path + markup.separator + step, kind.length > 1))
    const value = kinds.size === 0 ? cut(markup.textOf(element)) : undefined
    return { label: markup.stepOf(element), path, repeats, value, children: children.length > 0 ? children : undefined }
  }
  return nodeOf(root, rootPath, false)
}

/** A cut value might end in half a secret, which would not be masked. */
const cut = (text: string | null) =>
  text !== null && text.length > MOST_CHARACTERS ? `(${text.length} characters)` : text
