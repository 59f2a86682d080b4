// The attributes that a script has set so far, by `item.attribute` in lower case.
import type { Place } from '../../../model/errors'
import { tooMuch } from '../refusals'
import { choose } from './logic'
import { sizeOf, type Term } from './terms'

const MOST_WORK = 20_000_000

export interface Setting {
  term: Term
  place: Place
}

/** Bounds the work of a whole import, since includes and conditions multiply it. */
export class Budget {
  private spent = 0

  spend(amount: number): void {
    this.spent += amount
    if (this.spent > MOST_WORK) throw tooMuch('The scripts do too much to be followed')
  }
}

export class Items {
  private readonly own = new Map<string, Setting>()

  constructor(
    private readonly budget: Budget,
    private readonly outer?: Items,
  ) {}

  get(key: string): Setting | undefined {
    return this.own.get(key) ?? this.outer?.get(key)
  }

  set(key: string, setting: Setting): void {
    this.budget.spend(sizeOf(setting.term) / 10)
    this.own.set(key, setting)
  }

  /** The attributes of one item. */
  of(item: string): Map<string, Setting> {
    const found = this.outer?.of(item) ?? new Map<string, Setting>()
    this.budget.spend(this.own.size)
    for (const [key, setting] of this.own)
      if (key.startsWith(`${item}.`)) found.set(key.slice(item.length + 1), setting)
    return found
  }

  branch(): Items {
    return new Items(this.budget, this)
  }

  /** Takes over what the two branches of a condition set. `unset` gives the value of what only one of them did. */
  merge(test: Term, yes: Items, no: Items, unset: (key: string) => Term): void {
    for (const [key, { place }] of new Map([...no.own, ...yes.own])) {
      const [a = null, b = null] = [yes, no].map((items) => (items.get(key) ?? { term: unset(key) }).term)
      this.set(key, { term: choose(test, a, b), place })
    }
  }
}
