import { expect, test } from 'vitest'
import { parse } from 'yaml'
import { completeImport, reviewImport } from './review-import'

const OWN = `# Ours
name: shop
url: https://shop.test
auth: { type: bearer, token: "{{ secrets.token }}" }
syncs:
  a: { schedule: "0 * * * *", params: { site: 1 }, calls: [{ path: "/a/{{ params.site }}/{{ params.year }}", table: a }] }
`
const files = (...texts) => texts.map((text, index) => ({ name: `${index}.txt`, text }))

test("Inlet's own file stays as it is, and what it lacks is named", async () => {
  const { source } = await reviewImport(files(OWN))
  expect(source).toMatchObject({ text: OWN, needs: { secrets: [{ name: 'token' }], params: [{ name: 'year' }] } })
})

test('the answers go into the text, and an incomplete source loses its schedule', () => {
  const text = completeImport(OWN, { name: 'store', params: { year: '007' }, unscheduled: true })
  expect([parse(text).name, parse(text).params, parse(text).syncs.a.schedule]).toEqual([
    'store',
    { year: '007' },
    undefined,
  ])
  expect(completeImport(OWN, { name: 'shop', params: {} })).toBe(OWN)
})

test('what was not carried over heads the text', async () => {
  const { source } = await reviewImport(files('curl https://shop.test/a -F file=@a.txt'))
  expect(source.text).toMatch(/^# Incomplete.*\n# - 0.txt:1: --form/)
})

test.each([
  [files(OWN, OWN), {}, 'do not make one source'],
  [files('curl https://shop.test', 'openapi: 3.0.0'), {}, 'do not make one source'],
  [files(' \n'), {}, 'is empty'],
  [files('curl https://shop.test'), { url: 'shop' }, 'not a URL'],
  [files('curl https://shop.test'), { endpoints: ['a'] }, 'Only an OpenAPI'],
  [files(...Array(201).fill('curl https://shop.test')), {}, 'at most 200 files'],
])('bad input %# is refused', async (given, options, cause) => {
  await expect(reviewImport(given, options)).rejects.toThrow(cause)
})
