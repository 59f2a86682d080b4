import { fieldOf, isObject, type Json } from '../../json/value'
import type { KeyPath, Place } from '../../model/errors'
import type { Locate } from '../../model/source-file'
import type { Finding } from '../importer'

const LONGEST_CHAIN = 64

export interface Document {
  value: Json
  locate: Locate
}

/** A value of the description, which knows where it was written. Local references are followed on the way to it. */
export class Part {
  constructor(
    private readonly document: Document,
    readonly value: Json | undefined,
    readonly path: KeyPath = [],
    /** The reference that stands here, if it cannot be followed. */
    readonly unresolved?: string,
  ) {}

  get(key: string | number): Part {
    let part = this.child(key)
    for (let length = 0; ; length++) {
      const reference = fieldOf(part.value, '$ref')
      if (typeof reference !== 'string') return part
      const target = length < LONGEST_CHAIN ? this.find(reference) : undefined
      if (target?.value === undefined) return new Part(this.document, undefined, part.path, reference)
      part = target
    }
  }

  entries(): [string, Part][] {
    return isObject(this.value) ? Object.keys(this.value).map((key) => [key, this.get(key)]) : []
  }

  items(): Part[] {
    return Array.isArray(this.value) ? this.value.map((_, index) => this.get(index)) : []
  }

  /** The field as text, if it is a single value. */
  text(key: string): string | undefined {
    const { value } = this.get(key)
    return value == null || isObject(value) || Array.isArray(value) ? undefined : String(value)
  }

  get exists(): boolean {
    return this.value != null
  }

  get place(): Place {
    return this.document.locate(...this.path)
  }

  finding(kind: Finding['kind'], message: string, fix?: string): Finding {
    return { kind, message, fix, place: this.place }
  }

  /** Says that the reference here was not followed. `loss` is what is unknown without it. */
  unfollowed(kind: Finding['kind'], loss: string): Finding {
    const [cause, fix] = this.unresolved?.startsWith('#')
      ? ['leads nowhere', 'Correct the reference.']
      : ['is outside this file, and is never followed', 'Bundle the description into one file.']
    return this.finding(kind, `The reference "${this.unresolved}" ${cause}, so ${loss}.`, fix)
  }

  private child(key: string | number): Part {
    const value = Array.isArray(this.value) ? this.value[Number(key)] : fieldOf(this.value, String(key))
    return new Part(this.document, value, [...this.path, key])
  }

  private find(reference: string): Part | undefined {
    if (!reference.startsWith('#/')) return undefined
    const keys = reference.slice(2).split('/').map(unescaped)
    return keys.reduce<Part>((part, key) => part.child(key), new Part(this.document, this.document.value))
  }
}

function unescaped(key: string): string {
  const decoded = key.includes('%')
    ? (new URLSearchParams(`k=${key.replace(/[+&]/g, encodeURIComponent)}`).get('k') ?? '')
    : key
  return decoded.replaceAll('~1', '/').replaceAll('~0', '~')
}
