import { expect, test } from 'vitest'
import { Masker } from '../masker'
import { MOST_PARSED_BYTES, reopen } from './reopen'

function answerOf(size) {
  const bytes = Buffer.from(JSON.stringify({ a: [1], b: ['x'.repeat(size)] }))
  const request = { method: 'GET', address: { origin: 'file://', path: '/', query: '' }, headers: {} }
  return { request, status: 200, headers: {}, bytes, size: bytes.length }
}
const bodyOf = async (answer, reading = {}) => (await reopen(answer, new Masker(), reading)).body

test('large JSON is parsed once whatever its records and columns are, and again if it is read another way', async () => {
  const answer = answerOf(5_000_000)
  const first = await bodyOf(answer, { batchesAt: '/a', infersColumns: true })
  expect((await bodyOf(answer, { batchesAt: '/b', infersColumns: false })) === first).toBe(true)
  expect((await bodyOf(answer, { lenient: true })) === first).toBe(false)
})

test('what was read longest ago makes room', async () => {
  const [a, b, c] = [1, 2, 3].map(() => answerOf(MOST_PARSED_BYTES * 0.4))
  const [bodyOfA, bodyOfB] = [await bodyOf(a), await bodyOf(b)]
  await bodyOf(a)
  await bodyOf(c)
  expect([(await bodyOf(a)) === bodyOfA, (await bodyOf(b)) === bodyOfB]).toEqual([true, false])
})
