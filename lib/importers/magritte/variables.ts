// The variables of one sync or one login. The files are converted twice: the first pass notes where each variable is
// set and read, so that the second can refuse those that are undefined and do without those that are needless.
import type { KeyPath, Place } from '../../model/errors'
import { freeName, identifierOf } from '../names'

/** What a variable is sure to hold, where that spares a conversion. */
export type Kind = 'number' | 'text' | 'list' | 'any'

export interface Write {
  place: Place
  kind: Kind
  /** Whether it may leave the variable unset. */
  isOptional?: boolean
  /** Whether it adds to the value that is there. */
  collects?: boolean
  /** The time zone in which its value is spelled. */
  zone?: string
}

const isInside = ({ path }: Place, prefix: KeyPath) => prefix.every((key, index) => path[index] === key)

export class Variables {
  private readonly writes = new Map<string, Write[]>()
  private readonly reads = new Map<string, Place[]>()
  private readonly identifiers = new Map<string, string>()

  constructor(private readonly firstPass?: Variables) {}

  private get all(): Variables {
    return this.firstPass ?? this
  }

  get names(): string[] {
    return [...this.all.writes.keys()].filter((name) => !name.startsWith('\0'))
  }

  /** A variable that the conversion itself needs. Its name cannot be one of the user's. */
  static helper(label: string): string {
    return `\0${label}`
  }

  identifierOf(name: string): string {
    const isHelper = name.startsWith('\0')
    const isTaken = (word: string) =>
      [...this.identifiers.values()].includes(word) || (word !== name && this.all.writes.has(word))
    const identifier = this.identifiers.get(name) ?? freeName(identifierOf(isHelper ? name.slice(1) : name), isTaken)
    this.identifiers.set(name, identifier)
    return identifier
  }

  noteWrite(name: string, write: Write): void {
    this.writes.set(name, [...(this.writes.get(name) ?? []), write])
  }

  noteRead(name: string, place: Place): void {
    this.reads.set(name, [...(this.reads.get(name) ?? []), place])
  }

  /** By what has been converted so far. */
  isSetEarlier(name: string): boolean {
    return this.writes.has(name)
  }

  writesOf(name: string, inside: KeyPath = []): Write[] {
    return (this.all.writes.get(name) ?? []).filter(({ place }) => isInside(place, inside))
  }

  kindOf(name: string): Kind {
    const kinds = new Set(this.writesOf(name).map(({ kind }) => kind))
    return kinds.size === 1 ? ([...kinds][0] as Kind) : 'any'
  }

  isReadInside(name: string, part: KeyPath): boolean {
    return (this.all.reads.get(name) ?? []).some((place) => isInside(place, part))
  }

  isReadOutside(name: string, ...parts: KeyPath[]): boolean {
    return (this.all.reads.get(name) ?? []).some((place) => !parts.some((part) => isInside(place, part)))
  }

  /** Whether one call alone sets and reads it, and sets it in one place. */
  isLocalTo(name: string, call: KeyPath): boolean {
    return this.writesOf(name).length === 1 && !this.isReadOutside(name, call)
  }
}
