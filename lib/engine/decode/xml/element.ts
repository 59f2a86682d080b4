import type { Shape } from './shape'

export interface Attribute {
  name: string
  local: string
  value: string
}

/** An element, or with no name the document. Names are matched without their namespaces, so these are not kept. */
export class Element {
  attributes?: Attribute[] = undefined
  children?: Element[] = undefined
  /** Its own text, joined. */
  text = ''
  /** Where it stands in its parent's text. */
  offset = 0
  /** Set once it is part of a record. */
  shape?: Shape = undefined
  isRecord = false

  constructor(
    readonly name: string,
    readonly local: string,
    public parent?: Element,
  ) {}

  /** Its text and its descendants', in order. */
  get allText(): string {
    let [all, from] = ['', 0]
    for (const child of this.children ?? []) {
      all += this.text.slice(from, child.offset) + child.allText
      from = child.offset
    }
    return all + this.text.slice(from)
  }
}

export function localOf(name: string): string {
  return name.slice(name.indexOf(':') + 1)
}

/** Null if it is blank. Line breaks at the ends are layout, but plain spaces are data. */
export function valueOfText(text: string): string | null {
  if (text.charCodeAt(0) > 32 && text.charCodeAt(text.length - 1) > 32) return text
  const trimmed = text.trim()
  return trimmed === '' ? null : /^[ \t]*\n/.test(text) || text.includes('\n', text.trimEnd().length) ? trimmed : text
}
