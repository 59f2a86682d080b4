import { setTimeout as sleep } from 'node:timers/promises'
import { expect, onTestFinished, test } from 'vitest'
import { answer, numbered, serve } from '../../../test/api'
import { createTestDatabase } from '../../../test/database'
import { load } from '../../../test/load'
import { databaseCommons } from '../../warehouse/commons'
import { Throttle } from './throttle'

const pages = (end: number) => ({ paginate: { type: 'page', param: 'page', end } })

async function widthOf(throttle: Throttle) {
  let [open, most] = [0, 0]
  const task = async () => {
    most = Math.max(most, ++open)
    await sleep(0)
    open--
  }
  await Promise.all(numbered(1, 10).map(() => throttle.pass(new AbortController().signal, task)))
  return most
}

test.each([429, 503])('a burst of %i halves the limit once, and successes bring it back', async (status) => {
  const throttle = new Throttle({ concurrency: 8 }, 'id', undefined as never)
  for (const _ of numbered(1, 8)) throttle.note(status, 0)
  expect(await widthOf(throttle)).toBe(4)
  throttle.note(status, throttle.round)
  expect(await widthOf(throttle)).toBe(2)
  for (const _ of numbered(1, 60)) throttle.note(200, throttle.round)
  expect(await widthOf(throttle)).toBe(8)
})

test.each([
  [1, 429],
  [3, 429],
  [1, 503],
])(
  'an API that allows %i at a time, and else answers %i, loads by default with few refusals',
  async (allowed, status) => {
    let open = 0
    const overlaps: number[] = []
    const api = await serve(async ({ query }) => {
      if (open >= allowed) return answer(status)
      overlaps.push(++open)
      await sleep(8)
      open--
      return [{ id: Number(query.page) }]
    })
    const { ids, retries } = await load(api.url, {}, pages(100))
    expect(ids).toEqual(numbered(1, 100).map(({ id }) => id))
    expect(retries).toBeLessThan(25)
    expect(Math.max(...overlaps.slice(50))).toBe(allowed)
  },
)

test('two runs share one rate limit through the database', async () => {
  const database = await createTestDatabase()
  onTestFinished(() => database.close())
  const api = await serve(({ query }) => [{ id: Number(query.page) }])
  const settings = { rateLimit: { requests: 4, per: '500ms' } }
  const run = () => load(api.url, settings, pages(6), { commons: databaseCommons(async () => database.pool) })
  const started = Date.now()
  await Promise.all([run(), run()])
  // Counted from the start, so that a slow machine can only make it truer.
  const earliest = api.requests.map((_, index) => started + Math.floor(index / 4) * 500)
  expect(api.requests).toHaveLength(12)
  expect(api.requests.filter(({ time }, index) => time < earliest[index])).toEqual([])
})
