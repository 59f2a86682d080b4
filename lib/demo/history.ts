// Endpoints for loads by date and by change: the shop's footfall, its weather, its price lists and its stock.
import { json, Refusal, wholeNumber } from './respond'
import type { Route } from './routes'
import { products, roll } from './shop'

const HOUR = 3_600_000
const DAY = 24 * HOUR
const SAMPLE_DAY = { startTime: '2025-01-31 00:00:00', endTime: '2025-01-31 23:59:59' }

function instantOf(name: string, text: unknown): number {
  const instant = /^\d{4}-\d\d-\d\d( \d\d:\d\d:\d\d)?$/.test(String(text)) ? Date.parse(`${text}Z`) : Number.NaN
  if (Number.isNaN(instant)) throw new Refusal(400, `${name} must be written as 2025-01-31 or 2025-01-31 23:59:59.`)
  return instant
}

/** One count for each full hour, both ends included. */
function footfall(given: Record<string, unknown>, door = 0) {
  const { startTime, endTime } = { ...SAMPLE_DAY, ...given }
  const [first, last] = [Math.ceil(instantOf('startTime', startTime) / HOUR), instantOf('endTime', endTime) / HOUR]
  if (last - first > 31 * 24) throw new Refusal(400, 'Ask for at most 31 days.')
  return Array.from({ length: Math.max(0, Math.floor(last) - first + 1) }, (_, index) => ({
    axis: `${(first + index) % 24}h`,
    value: roll(first + index, 60 + door, 90),
    createTime: new Date((first + index) * HOUR).toISOString().slice(0, 19).replace('T', ' '),
  }))
}

async function searchFootfall(_url: URL, request: Request): Promise<Response> {
  const body = await request.json().catch(() => undefined)
  if (!Number.isInteger(body?.doorId)) throw new Refusal(400, 'Send a JSON object with a whole number as doorId.')
  const door = { id: body.doorId, name: `Door ${body.doorId}` }
  return json({ data: footfall(body, door.id).map((count) => ({ door, ...count })) })
}

function weather({ searchParams: query }: URL): Response {
  const [date, province, city] = [
    query.get('date') ?? '2025-01-31',
    query.get('province') ?? 'zhejiang',
    query.get('city') ?? 'hangzhou',
  ]
  const low = roll(instantOf('date', date) / DAY, city.length, 20) - 5
  const temperatures = { minTemperature: String(low), maxTemperature: String(low + 7), unit: '°C' }
  return json({ province, city, date, ...temperatures, weather: low < 5 ? 'cool' : 'mild' })
}

/** The whole list in two parts, then what changed in each week: two prices, and one product withdrawn. */
function prices(url: URL, _request: Request, name: string): Response {
  const list = products.map(({ sku, price }) => ({ sku, price, withdrawn: false }))
  const week = Number(/^week-([1-9])$/.exec(name)?.[1])
  if (name === 'part-1' || name === 'part-2')
    return json({ prices: name === 'part-1' ? list.slice(0, 60) : list.slice(60) })
  if (!week)
    throw new Refusal(404, `${url.pathname} is not a price list. There are part-1, part-2 and week-1 to week-9.`)
  const changed = list.slice(week * 3, week * 3 + 3)
  return json({ prices: changed.map((entry, at) => ({ ...entry, price: entry.price + 1, withdrawn: at === 2 })) })
}

/** A log that grows by one movement a day. */
function stockMovements(url: URL): Response {
  const start = Date.UTC(2025, 0, 1)
  const from = wholeNumber(url, 'from_batch', { fallback: 1, least: 1 })
  const length = Math.min(200, Math.max(0, Math.floor((Date.now() - start) / DAY) - from + 1))
  const movements = Array.from({ length }, (_, index) => from + index).map((batch) => ({
    batch,
    sku: products[roll(batch, 70, products.length)]?.sku,
    quantity: roll(batch, 71, 40) - 15,
  }))
  return json({ movements, next: length === 200 ? `?from_batch=${from + length}` : null })
}

export const historyRoutes: Route[] = [
  {
    method: 'GET',
    path: '/footfall',
    about: 'Hourly counts from startTime to endTime',
    answer: (url) => json({ data: footfall(Object.fromEntries(url.searchParams)) }),
  },
  {
    method: 'POST',
    path: '/footfall/search',
    about: "One door's hourly counts",
    example: { json: { doorId: 16, ...SAMPLE_DAY } },
    answer: searchFootfall,
  },
  { method: 'GET', path: '/weather', about: 'One object for a date, a province and a city', answer: weather },
  {
    method: 'GET',
    path: '/price-lists/{id}',
    about: 'All prices as part-1 and part-2, and the changes as week-1 to week-9',
    example: { id: 'part-1' },
    answer: prices,
  },
  { method: 'GET', path: '/stock-movements', about: 'A log that grows daily: from_batch', answer: stockMovements },
]
