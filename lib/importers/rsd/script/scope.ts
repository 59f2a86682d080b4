// What a name means at one point of a script.
import type { Place } from '../../../model/errors'
import type { Report } from '../../report'
import { type Info, pathOf } from '../info'
import { BY_HAND } from '../refusals'
import { type Names, unknown } from './interpolate'
import type { Items, Setting } from './items'
import { choose } from './logic'
import type { Step } from './steps'
import { isLeaf, type Term } from './terms'

export const NEXT = '_input.rows@next'
/** False once `api:continue` has ended the turn of the current row. */
export const LIVE = '#.live'

/** The body of a call or a loop, which runs once for each row or value. */
interface Frame {
  step: Step
  read: Set<string>
  written: Set<string>
}

/** What is learnt about a script's names over all the times that it is followed. */
export class Usage {
  readonly read = new Set<string>()
  readonly optional = new Set<string>()
  readonly required = new Set<string>()
}

export const usageKeyOf = (term: Term) =>
  isLeaf(term, 'option') || isLeaf(term, 'input') ? `${term.op} ${term.name.toLowerCase()}` : ''

export const itemOf = (step: Step) => `#${step.id}`

export class Scope implements Names {
  readonly frames: Frame[] = []
  readonly steps: Step[] = []
  readonly aliases = new Map<string, string>()

  constructor(
    public items: Items,
    public place: Place,
    readonly info: Info,
    readonly usage: Usage,
    readonly report: Report,
  ) {}

  /** Where a name with no item is looked for, innermost first. */
  get defaultItems(): string[] {
    const calls = this.frames.filter(({ step }) => step.kind === 'call')
    return ['_input', ...calls.map(({ step }) => itemOf(step))].reverse()
  }

  get live(): Term {
    return this.items.get(LIVE)?.term ?? 'true'
  }

  itemNamed(name: string): string {
    const item = name.trim().toLowerCase()
    return /^(_|_out|)$/.test(item) ? (this.defaultItems[0] as string) : (this.aliases.get(item) ?? item)
  }

  read(name: string, mayBeMissing = false): Term {
    const { item, attribute, written } = this.split(name)
    const loop = this.frames.findLast(({ step }) => step.kind === 'loop')
    if (attribute === '_value' && loop) return { op: 'item', step: loop.step.id }
    if (/^_(index|value|attr|count)$/.test(attribute)) return unknown(this.place, `[${attribute}] has no counterpart.`)
    let term: Term | undefined
    for (const each of item ? [item] : this.defaultItems) {
      term = this.stored(`${each}.${attribute}`)
      if (term === undefined) term = this.given(each, written, item !== undefined)
      if (term !== undefined) break
    }
    if (mayBeMissing) this.usage.optional.add(usageKeyOf(term ?? null))
    return term ?? null
  }

  write(name: string, term: Term): void {
    const { item = this.defaultItems[0] as string, attribute } = this.split(name)
    let key = `${item}.${attribute}`
    if (attribute.endsWith('#')) {
      const taken = this.items.of(item)
      let index = taken.has(attribute.slice(0, -1)) ? 2 : 1
      while (taken.has(attribute + index)) index++
      key = index === 1 ? key.slice(0, -1) : key + index
    }
    for (const { read, written } of this.frames) {
      if (read.has(key) && key !== NEXT && !item.startsWith('#'))
        this.report.omit(this.place, `${name} is carried from one row or value to the next.`, BY_HAND)
      written.add(key)
    }
    const before = (this.items.get(key) ?? { term: this.unset(key) }).term
    this.items.set(key, { term: choose(this.live, term, before), place: this.place })
  }

  /** The value of an attribute that the script has not set. */
  unset = (key: string): Term => {
    const dot = key.indexOf('.')
    return key === LIVE ? 'true' : (this.given(key.slice(0, dot), key.slice(dot + 1), false) ?? null)
  }

  /** A column's value in an item that is pushed. */
  columnOf(item: string, name: string): Term {
    const setting = this.items.get(`${item}.${name.toLowerCase()}`)
    return setting ? setting.term : (this.given(item, name, false) ?? null)
  }

  settingsOf(items: string[]): Map<string, Setting> {
    return new Map(items.toReversed().flatMap((item) => [...this.items.of(item)]))
  }

  private split(name: string): { item?: string; attribute: string; written: string } {
    if (/(^|\.)rows@next$/i.test(name)) return { item: '_input', attribute: 'rows@next', written: 'rows@next' }
    const dot = this.info.columnsByName.has(name.toLowerCase()) ? -1 : name.indexOf('.')
    const written = name.slice(dot + 1).replace(/#1$/, '')
    return { item: dot < 0 ? undefined : this.itemNamed(name.slice(0, dot)), attribute: written.toLowerCase(), written }
  }

  private stored(key: string): Term | undefined {
    this.usage.read.add(key.slice(key.indexOf('.') + 1))
    for (const { read, written } of this.frames) if (!written.has(key)) read.add(key)
    return this.items.get(key)?.term
  }

  /** What comes from outside the script. Only a name that is given with its item may be undeclared. */
  private given(item: string, name: string, isExplicit: boolean): Term | undefined {
    const lower = name.toLowerCase()
    const column = this.info.columnsByName.get(lower)
    if (item === '_connection') return { op: 'option', name }
    if (item === '_input') {
      const declared = this.info.inputs.get(lower) ?? column
      return lower !== 'rows@next' && (declared || isExplicit)
        ? { op: 'input', name: declared?.name ?? name }
        : undefined
    }
    const row = this.items.get(`${item}.`)?.term
    if (!isLeaf(row, 'row')) return undefined
    const path = this.steps[row.step]?.mapped.get(lower) ?? (column ? pathOf(column) : isExplicit && name)
    return path ? { op: 'field', step: row.step, path } : undefined
  }
}
