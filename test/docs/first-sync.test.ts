import { expect, test } from 'vitest'
import { DEMO_TOKEN, handleDemo } from '../../lib/demo/handle'
import { orders } from '../../lib/demo/shop'
import { answer } from '../api'
import { blocksOf } from './pages'
import { useExamples } from './run-example'

const PAGE = 'docs/first-sync.md'
const start = useExamples(PAGE)
const printed = (pattern) =>
  pattern.exec(
    blocksOf(PAGE)
      .map(({ text }) => text)
      .join('\n'),
  )[1]

test('the file loads the demo shop with the printed token, and then only what has changed', async () => {
  const { api, rows, run } = await start('As a file', async ({ url, headers }) => {
    const response = await handleDemo(new Request(api.url + url, { headers }))
    return answer(response.status, await response.text())
  })
  const secrets = { token: printed(/INLET_SECRET_TOKEN=(\S+)/) }
  await run({ secrets })
  await run({ secrets })
  expect(api.requests).toHaveLength(1)
  const counts = (await rows(printed(/inlet query "(.+)"/))).map((row) => Number(row.split('|')[1]))
  expect(counts.reduce((sum, count) => sum + count)).toBe(1250)
  expect(await rows('SELECT count(*) FROM tutorial.order_items')).toEqual([
    String(orders.flatMap(({ items }) => items).length),
  ])
})

test('the command to paste has the token of the demo', () => {
  expect(printed(/Bearer ([\w-]+)/)).toBe(DEMO_TOKEN)
})
