// The kinds of record that the benchmark loads.
import { numberFromText } from '../../lib/json/exact'
import type { Json, JsonObject } from '../../lib/json/value'

/** Written over in each page as it is served, so that a few pages can stand for millions of records. */
export const STAMPS = { id: 77_777_777, revision: 88_888_888, key: 'KKKKKKKKKKKKKKKK' }

const WORDS =
  'invoice parcel the of naïve 東京 "quoted" delivery overdue line\nbreak account refund São and pending'.split(' ')

/** Seeded, so that every run loads the same records. */
class Dice {
  constructor(private state: number) {}

  below(size: number): number {
    this.state = (Math.imul(this.state, 1_664_525) + 1_013_904_223) >>> 0
    return Math.floor((this.state / 2 ** 32) * size)
  }

  oneIn = (size: number) => this.below(size) === 0
  of = <T>(choices: T[]) => choices[this.below(choices.length)] as T
  price = () => numberFromText((this.below(1e6) / 100).toFixed(2))
  time = () => `${new Date(1.6e12 + this.below(1e8) * 1000).toISOString().slice(0, 19)}Z`
  words = (count: number) => Array.from({ length: count }, () => this.of(WORDS)).join(' ')
  several = (most: number, make: () => Json) => Array.from({ length: this.below(most + 1) }, make)
}

const invoice = (dice: Dice): JsonObject => ({
  reference: `INV-${dice.below(1e9)}`,
  state: dice.of(['draft', 'sent', 'paid', 'void']),
  total: dice.price(),
  tax: dice.price(),
  credit: dice.oneIn(3) ? dice.price() : null,
  is_final: dice.oneIn(2),
  is_disputed: dice.oneIn(9),
  issued_at: dice.time(),
  updated_at: dice.time(),
  memo: dice.oneIn(5) ? null : dice.words(9),
  account: {
    number: dice.below(1e6),
    name: dice.words(2),
    email: `a${dice.below(1e6)}@example.com`,
    is_new: dice.oneIn(7),
  },
  address: {
    town: dice.words(1),
    street: dice.words(3),
    zip: `0${dice.below(1e4)}`,
    checked_at: dice.oneIn(4) ? null : dice.time(),
  },
})

const level = (dice: Dice, depth: number): JsonObject => ({
  code: dice.below(1e5),
  label: dice.words(2),
  ...(depth > 0 && { inner: level(dice, depth - 1) }),
})

function sparse(dice: Dice): JsonObject {
  const kinds = [() => dice.below(1e6), () => dice.words(2), dice.price, dice.time, () => dice.oneIn(2)]
  const present = Array.from({ length: 250 }, (_, at) => at).filter(() => dice.oneIn(12))
  return Object.fromEntries(present.map((at) => [`field_${at}`, kinds[at % kinds.length]?.() ?? null]))
}

const SHAPES = {
  plain: invoice,
  keyed: (dice) => ({ uid: STAMPS.key, ...invoice(dice) }),
  sparse,
  nested: (dice) => ({ created_at: dice.time(), tree: level(dice, 9) }),
  text: (dice) => ({ title: dice.words(8), body: dice.words(100 + dice.below(300)), created_at: dice.time() }),
  arrays: (dice) => ({
    created_at: dice.time(),
    tags: dice.several(6, () => dice.words(1)),
    lines: dice.several(8, () => ({ sku: `S${dice.below(1e5)}`, count: dice.below(9), price: dice.price() })),
  }),
} satisfies Record<string, (dice: Dice) => JsonObject>

export type Shape = keyof typeof SHAPES

export function recordsOf(shape: Shape, count: number, seed: number): JsonObject[] {
  const dice = new Dice(seed * 7919 + 1)
  return Array.from({ length: count }, () => ({ id: STAMPS.id, revision: STAMPS.revision, ...SHAPES[shape](dice) }))
}
