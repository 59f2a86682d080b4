// The demo shop's data. Each record is a function of its number, so every start serves the same shop.

const START = Date.UTC(2025, 0, 6, 8)
const MINUTE = 60_000
const DAY = 24 * 60 * MINUTE

const TRADES = ['Roastery', 'Bakery', 'Bookshop', 'Studio', 'Canteen', 'Workshop', 'Grocer', 'Hostel']
const PLACES = [
  { city: 'Lisbon', country: 'PT' },
  { city: 'Kraków', country: 'PL' },
  { city: 'Toronto', country: 'CA' },
  { city: 'Osaka', country: 'JP' },
  { city: 'Nairobi', country: 'KE' },
  { city: 'São Paulo', country: 'BR' },
  { city: 'Zürich', country: 'CH' },
]
const MATERIALS = ['Steel', 'Glass', 'Ceramic', 'Copper', 'Walnut', 'Enamel', 'Bamboo', 'Stoneware', 'Brass', 'Cork']
const WARES = [
  'kettle',
  'mug',
  'dripper',
  'grinder',
  'scale',
  'carafe',
  'tamper',
  'canister',
  'tray',
  'scoop',
  'jug',
  'press',
]
const STATUSES = ['delivered', 'delivered', 'delivered', 'shipped', 'paid', 'refunded']

/** A well-mixed whole number below `limit`, fixed by `n` and `salt`. */
export function roll(n: number, salt: number, limit: number): number {
  let mixed = Math.imul(n + 1, 0x9e3779b1) ^ Math.imul(salt, 0x85ebca6b)
  mixed = Math.imul(mixed ^ (mixed >>> 15), 0x2c1b3c6d)
  return ((mixed ^ (mixed >>> 13)) >>> 0) % limit
}

const choose = <T>(items: readonly T[], n: number, salt: number) => items[roll(n, salt, items.length)] as T
const instant = (milliseconds: number) => new Date(milliseconds).toISOString().replace('.000', '')
const series = <T>(length: number, make: (n: number) => T) => Array.from({ length }, (_, index) => make(index + 1))
const priceInCents = (product: number) => 450 + roll(product, 1, 180) * 50

export const products = series(MATERIALS.length * WARES.length, (n) => ({
  id: n,
  sku: `SKU-${String(n).padStart(4, '0')}`,
  name: `${MATERIALS[n % MATERIALS.length]} ${WARES[Math.floor((n - 1) / MATERIALS.length)]}`,
  price: priceInCents(n) / 100,
  inStock: roll(n, 2, 8) > 0,
  dimensions: { heightMm: 40 + roll(n, 3, 220), weightGrams: 80 + roll(n, 4, 1400) },
  tags: ['new', 'gift', 'bestseller'].filter((_, tag) => roll(n, 5 + tag, 3) === 0),
}))

export const customers = series(240, (n) => ({
  id: n,
  company: `${choose(TRADES, n, 10)} No. ${n}`,
  email: `customer-${n}@example.com`,
  address: choose(PLACES, n, 11),
  wholesale: roll(n, 12, 4) === 0,
  customer_since: instant(START - roll(n, 13, 900) * DAY).slice(0, 10),
}))

export const orders = series(1250, (n) => {
  const customer = choose(customers, n, 20)
  const placed = START + n * 190 * MINUTE + roll(n, 21, 120) * MINUTE
  const lines = series(1 + roll(n, 22, 3), (line) => ({
    product: choose(products, n, 30 + line),
    quantity: 1 + roll(n, 40 + line, 4),
  }))
  return {
    id: 10_000 + n,
    status: choose(STATUSES, n, 23),
    total: lines.reduce((cents, { product, quantity }) => cents + priceInCents(product.id) * quantity, 0) / 100,
    created_at: instant(placed),
    customer: { id: customer.id, company: customer.company },
    // Nineteen digits: more than a double can hold.
    payment_id: 7_203_948_571_000_000_000n + BigInt(n),
    items: lines.map(({ product, quantity }) => ({ sku: product.sku, quantity, price: product.price })),
    coupon: roll(n, 24, 6) === 0 ? 'WELCOME10' : null,
    updated_at: instant(placed + roll(n, 25, 3000) * MINUTE),
  }
})

export const reviews = series(430, (n) => ({
  id: n,
  product_id: choose(products, n, 50).id,
  customer_id: choose(customers, n, 51).id,
  rating: choose([5, 5, 4, 4, 3, 2], n, 52),
  posted_at: instant(START + n * 530 * MINUTE),
}))

const NOTES = ['Gift wrap, please', 'Leave it with the neighbours', 'Invoice by email', 'Ring before delivery']

export const notesOf = (order: number) =>
  series(roll(order, 60, 3), (n) => ({ id: order * 10 + n, text: choose(NOTES, order, 60 + n) }))

export const shipments = series(75, (n) => ({
  id: 500 + n,
  order_id: 10_000 + n,
  carrier: choose(['Post', 'Courier', 'Freight'], n, 70),
  weight_grams: 200 + roll(n, 71, 4000),
  events_url: `/demo/shipments/${500 + n}/events`,
}))

export const eventsOf = (shipment: number) =>
  ['packed', 'collected', 'delivered'].map((step, index) => ({
    id: shipment * 10 + index,
    step,
    at: instant(START + (shipment - 500 + index) * DAY),
  }))

export const stores = series(28, (n) => ({
  id: n,
  ...choose(PLACES, n, 80),
  name: `Store No. ${n}`,
  area: 40 + roll(n, 81, 200),
}))
