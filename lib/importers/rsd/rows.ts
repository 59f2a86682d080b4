// Which element of a response repeats, and where each path stands in relation to it.
import type { Place } from '../../model/errors'
import type { RecordsConfig } from '../../model/schema/format'
import type { Report } from '../report'
import { absolutePathOf, type Format, type Key, parsePath, sharedBy, startsWith } from './paths'
import { tooMuch } from './refusals'
import type { Setting } from './script/items'
import type { Step } from './script/steps'

export type Whereabouts =
  | { within: 'record'; keys: Key[] }
  /** `beside` is the way there from what stands around a row, if it may differ from row to row. */
  | { within: 'response'; keys: Key[]; beside?: Key[]; isInList?: boolean }
  | { within: 'header'; name: string }
  | { within: 'nowhere'; why: string }

/** The field of a row that holds what stands around it. */
export const AROUND = '_around'

const MOST_LISTS = 50
const SET_IT = 'Set JSONPath, or XPath, to the one element that repeats.'

export class Rows {
  readonly format: Format
  readonly keys: Key[]
  readonly place: Place
  /** True if the file names no repeating element, and no path gives it away. */
  readonly isGuess: boolean = false
  /** Set once something reads `AROUND`. */
  isAroundRead = false
  /** The lists around the rows. */
  private readonly lists: Key[][] = []
  private readonly isAllRelative: boolean

  /** `paths` are those of the values that are read from its rows. */
  constructor(step: Step, paths: string[], report: Report) {
    this.format = step.format ?? 'json'
    const absolute = paths.flatMap((text) => {
      const path = parsePath(text, this.format)
      return path?.isAbsolute ? [path.keys] : []
    })
    const settings = settingsOf(step, report)
    this.place = settings[0]?.place ?? step.place
    const listed = settings.flatMap((setting) => this.listedIn(setting, report)).sort((a, b) => a.length - b.length)
    if (listed.length > MOST_LISTS) throw tooMuch(`More than ${MOST_LISTS} elements are said to repeat`, this.place)
    const model = step.settings.get('datamodel')?.term
    const isRead = (keys: Key[]) => absolute.some((path) => startsWith(path, keys))
    const isDocument = typeof model === 'string' && /^\s*document\s*$/i.test(model)
    const candidates = isDocument ? listed.filter((keys) => !listed.some((outer) => encloses(outer, keys))) : listed
    const read = candidates.filter(isRead)
    const chosen = (read.length > 0 ? read : candidates).at(-1)
    if ((read.length > 0 ? read : candidates).some((keys) => !startsWith(chosen ?? [], keys)))
      report.omit(this.place, 'Rows come from several lists that lie side by side.', 'Make one table of each list.')

    this.keys = chosen ?? commonParentOf(absolute)
    this.lists = listed.filter((keys) => (keys.length > 0 || marksRoot(settings)) && encloses(keys, this.keys))
    this.isGuess = !chosen && this.keys.length === 0
    if (this.keys.length === 0 && this.format === 'xml')
      report.omit(this.place, 'No element is named that repeats.', SET_IT)
    else if (!chosen && !this.isGuess)
      report.warn(this.place, `No element is named that repeats. The columns point to ${this.records}.`, SET_IT)
    const isNear = (path: Key[]) => this.keys.length === 0 || sharedBy(this.keys, path) > 0
    this.isAllRelative = absolute.length > 0 && absolute.length === paths.length && !absolute.some(isNear)
    if (this.isAllRelative)
      report.warn(this.place, `No column's path starts with ${this.records}, so all are read from each row.`)
  }

  get records(): string {
    return absolutePathOf(this.marked, this.format)
  }

  /** A call's `records`. Ask for it once all that reads the rows has been written. */
  get config(): string | RecordsConfig {
    const throughLists =
      this.format === 'json' && this.marked.some((key, at, all) => isName(key) && isName(all[at + 1]))
    if (!throughLists && !this.isAroundRead) return this.records
    return {
      path: this.records,
      throughLists: throughLists || undefined,
      aroundAs: this.isAroundRead ? AROUND : undefined,
    }
  }

  private get marked(): Key[] {
    const isList = (at: number) => this.format === 'json' && this.lists.some(({ length }) => length === at)
    return this.keys.flatMap((key, at) => (isList(at) ? ['*', key] : key))
  }

  find(text: string): Whereabouts {
    const header = /^header:(.+)/i.exec(text)?.[1]
    if (header) return { within: 'header', name: header.trim() }
    const path = parsePath(text, this.format)
    if (!path) return { within: 'nowhere', why: 'has a filter, a function or a step that is not a name' }
    const { isAbsolute, keys } = path
    if (!isAbsolute || this.isAllRelative) return { within: 'record', keys }
    if (this.format === 'json' && this.keys.at(-1) === '*' && startsWith(keys, this.keys.slice(0, -1))) {
      const rest = keys.slice(this.keys.length - 1)
      if (rest.length === 1 && rest[0] !== '*') return { within: 'record', keys: rest }
      if (rest[0] !== '*') return { within: 'nowhere', why: 'may or may not have a name in place of the *' }
    }
    if (startsWith(keys, this.keys)) return { within: 'record', keys: keys.slice(this.keys.length) }
    if (this.format === 'xml') return { within: 'response', keys }
    const shared = sharedBy(this.keys, keys)
    const isInList = this.lists.some((list) => startsWith(keys, list))
    // An index or a * where the two paths part names an item itself, and not the row's own.
    const isBeside = (shared > 0 || isInList) && isName(this.keys[shared]) && isName(keys[shared])
    const beside = isBeside ? [...this.keys.slice(0, shared).filter(isName), ...keys.slice(shared)] : undefined
    return { within: 'response', keys, beside, isInList: isInList && typeof keys[shared] !== 'number' }
  }

  private listedIn({ term, place }: Setting, report: Report): Key[][] {
    const texts = typeof term === 'string' ? term.split(';', 100).filter((text) => text.trim()) : ['..']
    // A list that is marked on the way, as in $.orders[*].lines, is one that the file could have named.
    const marked = (text: string) =>
      [...text.slice(0, 2000).matchAll(/\[\*?\](?=[./].)/g)].map(({ index }) => text.slice(0, index))
    return texts
      .flatMap((text) => [...marked(text), text])
      .flatMap((text) => {
        const path = parsePath(text, this.format)
        if (!path) report.omit(place, 'The path of the rows is not a fixed list of names.', 'Set "records" by hand.')
        return path ? [path.keys] : []
      })
  }
}

const isName = (key?: Key) => typeof key === 'string' && key !== '*'
const marksRoot = (settings: Setting[]) =>
  settings.some(({ term }) => typeof term === 'string' && /(^|;)\s*\$\[\*?\]/.test(term))
const encloses = (outer: Key[], inner: Key[]) => outer.length < inner.length && startsWith(inner, outer)

function settingsOf({ settings }: Step, report: Report): Setting[] {
  const named = (pattern: RegExp) =>
    [...settings].filter(([name, { term }]) => pattern.test(name) && term).map(([, setting]) => setting)
  const [modern, older] = [named(/^(jsonpath|xpath)(#|$)/), named(/^repeatelement(#|$)/)]
  if (modern[0] && older[0] && modern[0].term !== older[0].term)
    report.warn(older[0].place, 'RepeatElement is passed over, since JSONPath or XPath is set too.')
  return [...(modern.length > 0 ? modern : older), ...named(/^subrepeatelement(#|$)/)].slice(0, 100)
}

function commonParentOf(paths: Key[][]): Key[] {
  const parents = paths.map((keys) =>
    keys.slice(
      0,
      Math.max(
        0,
        keys.findLastIndex((key) => typeof key === 'string'),
      ),
    ),
  )
  return parents.reduce((common, keys) => common.slice(0, sharedBy(common, keys)), parents[0] ?? [])
}
