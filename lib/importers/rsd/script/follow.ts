// Follows the SELECT branch of a script without running it: both ways of each condition, and each body once.
import { placed } from '../../../model/errors'
import type { Element } from '../markup'
import { BY_HAND, tooMuch } from '../refusals'
import { assign } from './assign'
import { attributeOf, CONDITIONALS, testOf } from './conditions'
import { interpolate } from './interpolate'
import type { Budget } from './items'
import { and, apply, equal, not, or } from './logic'
import { formatOf, inputsOf, mappedBy } from './operations'
import { itemOf, LIVE, NEXT, type Scope, usageKeyOf } from './scope'
import type { Step, Trace } from './steps'
import { argsOf, Marks, sizeOf, type Term } from './terms'

const MOST_STEPS = 50
const MOST_DEPTH = 200

export interface Surroundings {
  budget: Budget
  /** Another of the imported files. */
  include(name: string): Element | undefined
}

export function follow(root: Element, scope: Scope, surroundings: Surroundings): Trace {
  new Follower(scope, surroundings).run(root.children)
  return { steps: scope.steps, next: scope.items.get(NEXT) }
}

class Follower {
  /** The conditions around the current keyword, since the call or loop that holds it. */
  private guard: Term = 'true'
  private failIf: Term = 'false'
  private depth = 0

  constructor(
    private readonly scope: Scope,
    private readonly surroundings: Surroundings,
  ) {}

  run(elements: Element[]): void {
    if (++this.depth > MOST_DEPTH) throw tooMuch('Files include each other without end')
    for (const element of elements) {
      const written = [...element.attributes.values(), element.text].reduce((sum, text) => sum + text.length, 0)
      this.surroundings.budget.spend(20 + written / 5)
      this.scope.place = element.place
      try {
        if (this.reached !== 'false') this.perform(element)
      } catch (error) {
        throw placed(error, element.place)
      }
    }
    this.depth--
  }

  private get reached(): Term {
    return and(this.guard, this.scope.live)
  }

  private get step(): Step | undefined {
    return this.scope.frames.at(-1)?.step
  }

  private perform(element: Element): void {
    const { scope } = this
    const { name, attributes, children, place } = element
    const given = (key: string) => attributes.get(key)?.trim()
    if (name === 'api:info' || name === 'api:else') return
    if (/^api:(set|setc|setm|unset)$/.test(name)) assign(element, scope)
    else if (CONDITIONALS.test(name)) {
      const otherwise = children.filter((child) => child.name === 'api:else').flatMap((child) => child.children)
      this.branch(testOf(element, scope), children, () => this.run(otherwise))
    } else if (name === 'api:script') {
      const methods = given('method') ?? 'GET'
      if (given('language')) this.omit(element, `A script in ${given('language')} cannot be imported.`)
      else if (/\b(get|select)\b/i.test(methods)) this.run(children)
    } else if (name === 'api:call' || (name === 'api:push' && attributes.has('op'))) this.call(element)
    else if (name === 'api:push') this.push(element)
    else if (name === 'api:enum') this.loop(element)
    else if (name === 'api:select') this.select(element)
    else if (name === 'api:validate') scope.usage.required.add(usageKeyOf(scope.read(attributeOf(element))))
    else if (name === 'api:throw') this.fail(element)
    else if (name === 'api:continue' && this.step) scope.items.set(LIVE, { term: 'false', place })
    else if (name === 'api:include') {
      const file = this.surroundings.include(given('file') ?? '')
      if (file) this.run(file.children)
      else this.omit(element, `The included file ${given('file')} is not among the files.`, 'Import it with this one.')
    } else if (name === 'api:catch')
      scope.report.warn(place, 'api:catch is left out: a request that fails will fail the run.', 'See "ignore".')
    else if (
      /^api:(first|last)$/.test(name) &&
      children.every((child) => /^api:(set|check|if|equals)/.test(child.name))
    )
      this.forPaging(element)
    else if (/^api:(try|finally)$/.test(name) || !name.startsWith('api:')) this.run(children)
    else this.omit(element, `${name} has no counterpart in Inlet.`)
  }

  private omit({ place }: Element, message: string, fix = BY_HAND): void {
    this.scope.report.omit(place, message, fix)
  }

  private branch(test: Term, body: Element[], otherwise: () => void): void {
    if (test === 'true') this.run(body)
    else if (test === 'false') otherwise()
    else {
      const yes = this.apart(test, () => this.run(body))
      this.scope.items.merge(test, yes, this.apart(not(test), otherwise), this.scope.unset)
    }
  }

  /** Gives what some keywords set, and leaves the items as they were. */
  private apart(test: Term, run: () => void) {
    const [{ items }, { guard }] = [this.scope, this]
    const branch = items.branch()
    this.scope.items = branch
    this.guard = and(guard, test)
    run()
    this.scope.items = items
    this.guard = guard
    return branch
  }

  /** What one row alone does has a counterpart only if it is to name the next page. */
  private forPaging(element: Element): void {
    const before = this.scope.items.get(NEXT)
    const set = this.apart('true', () => this.run(element.children))
    const next = set.get(NEXT)
    const isForPaging = next && next !== before && element.name === 'api:last'
    if (isForPaging) this.scope.items.set(NEXT, next)
    else this.omit(element, `${element.name} has no counterpart in Inlet, but for api:last that sets rows@next.`)
  }

  private select(element: Element, cases = element.children.filter(({ name }) => name === 'api:case')): void {
    const { scope } = this
    const givenBy = ({ attributes, place }: Element) => interpolate(attributes.get('value') ?? '', scope, place)
    const [first, ...others] = cases
    if (cases.length > MOST_DEPTH) throw tooMuch(`An api:select has more than ${MOST_DEPTH} cases`)
    if (!first) return void this.run(element.children.find(({ name }) => name === 'api:default')?.children ?? [])
    if (!/^exact$/i.test(first.attributes.get('match') ?? 'exact')) this.omit(first, 'Only an exact api:case is read.')
    const value = element.attributes.has('attr') ? scope.read(attributeOf(element), true) : givenBy(element)
    this.branch(equal(value, givenBy(first)), first.children, () => this.select(element, others))
  }

  private fail(element: Element): void {
    const missing = argsOf(this.reached, 'absent')?.[0]
    if (missing && usageKeyOf(missing)) this.scope.usage.required.add(usageKeyOf(missing))
    else if (this.step?.kind === 'call') this.step.failIf = or(this.step.failIf, this.reached)
    else if (this.reached === 'true') this.omit(element, 'The script always throws an error here.')
    else this.failIf = or(this.failIf, this.reached)
  }

  private call(element: Element): void {
    const { scope } = this
    const operation = element.attributes.get('op')?.trim() ?? ''
    const [format, settings] = [formatOf(operation), inputsOf(element, scope)]
    if (/^utiladoPushPageToken$/i.test(operation)) scope.write(NEXT, settings.get('pagetoken')?.term ?? null)
    else if (/^utiladoSleep$/i.test(operation))
      scope.report.warn(element.place, 'The wait is left out. Inlet backs off when an API asks it to.', 'See "delay".')
    else if (!format) this.omit(element, `The operation "${operation.slice(0, 60)}" has no counterpart in Inlet.`)
    else {
      const mapped = mappedBy(settings, scope.report)
      this.enter(element, { kind: 'call', format, settings, mapped, failIf: this.failIf }, (step) => {
        const named = ['out', 'output', 'item'].flatMap((key) => element.attributes.get(key) ?? [])
        for (const name of [...named, `_out${scope.defaultItems.length - 1}`])
          scope.aliases.set(name.trim().toLowerCase(), itemOf(step))
        scope.items.set(`${itemOf(step)}.`, { term: { op: 'row', step: step.id }, place: step.place })
        const path = mapped.get('rows@next') ?? scope.info.nextPath
        if (path) scope.write(NEXT, { op: 'field', step: step.id, path })
        if (element.name === 'api:push') this.push(element)
      })
    }
  }

  private loop(element: Element): void {
    const { attributes, place } = element
    const given = (key: string) => interpolate(attributes.get(key) ?? '', this.scope, place)
    const marks = new Marks()
    const [from, to] = marks.textOf(given('range')).split('..')
    const [start, end] = [from, to].map((text) => marks.termOf(text?.trim() ?? ''))
    if (start && end) this.enter(element, { over: { from: start, to: end } })
    else if (attributes.has('list'))
      this.enter(element, { over: { list: apply('split', given('list'), given('separator') || ',') } })
    else this.omit(element, 'An api:enum over the attributes of an item has no counterpart in Inlet.')
  }

  private enter({ place, children }: Element, own: Partial<Step>, begin?: (step: Step) => void): void {
    const { scope, guard } = this
    const { live, steps, frames } = scope
    if (steps.length >= MOST_STEPS) throw tooMuch(`The script has more than ${MOST_STEPS} calls and loops`)
    const where = { id: steps.length, parent: this.step, place, when: this.reached }
    const step: Step = { kind: 'loop', settings: new Map(), mapped: new Map(), failIf: 'false', ...where, ...own }
    steps.push(step)
    frames.push({ step, read: new Set(), written: new Set() })
    scope.items.set(LIVE, { term: 'true', place })
    this.guard = 'true'
    begin?.(step)
    this.run(children)
    this.guard = guard
    scope.items.set(LIVE, { term: live, place })
    frames.pop()
  }

  private push(element: Element): void {
    const { scope, step } = this
    if (step?.kind !== 'call') this.omit(element, 'This api:push makes a row that is not a record of a response.')
    else if (step.push) this.omit(element, 'A second api:push in one call has no counterpart in Inlet.')
    else {
      const item = scope.itemNamed(element.attributes.get('item') ?? '')
      const values = scope.info.columns.map(({ name }) => scope.columnOf(item, name))
      this.surroundings.budget.spend(values.reduce((sum: number, term) => sum + 20 + sizeOf(term), 0))
      step.push = { when: this.reached, values, place: element.place }
    }
  }
}
