// An alias must come after its anchor, which a move or a deletion can undo.
import { type Document, isAlias, type Node, visit } from 'yaml'

/** The node of each anchor. */
export function aliasTargetsOf(document: Document): Map<string, Node> {
  const targets = new Map<string, Node>()
  visit(document, {
    Node(_, node) {
      if (!isAlias(node) && node.anchor) targets.set(node.anchor, node)
    },
  })
  return targets
}

/** A copy that takes over none of the original's aliases. */
export function copyOf(original: Node): Node {
  const copy = original.clone() as Node
  visit(copy, {
    Node(_, node) {
      if (!isAlias(node)) node.anchor = undefined
    },
  })
  return copy
}

/** Puts the value itself in the place of each alias that no longer follows its anchor. */
export function mendAliases(document: Document, targets: Map<string, Node>): void {
  if (targets.size === 0) return
  const met = new Set<string>()
  visit(document, {
    Node(_, node) {
      if (!isAlias(node)) return void (node.anchor && met.add(node.anchor))
      const target = targets.get(node.source)
      if (!target || met.has(node.source)) return
      const { comment, commentBefore } = node
      return Object.assign(copyOf(target), { comment, commentBefore })
    },
  })
}
