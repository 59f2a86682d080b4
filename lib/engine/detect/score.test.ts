// The scores in docs/detection.md. Every verdict that is not listed here is right.
import { describe, expect, test } from 'vitest'
import { score } from '../../../test/detection/score'

const NOT_SURE = {
  // Tuning
  Dropbox: ['paginate'],
  'Last.fm': ['key'],
  'Open-Meteo': ['key'],
  Xero: ['incremental'],
  // Held out
  ActiveCampaign: ['incremental'],
  'Amazon DynamoDB': ['paginate', 'key'],
  Bluesky: ['key'],
  Crossref: ['key', 'incremental'],
  'monday.com': ['paginate'],
  QuickBooks: ['paginate'],
  Vercel: ['paginate'],
  YouTube: ['key'],
}
/** These have a parameter that filters by the incremental field, and it is not found. */
const PARAMETER_MISSED = ['ActiveCampaign', 'SurveyMonkey']

describe.each([
  ['tuning', 90, import.meta.glob('../../../test/detection/tuning/*.ts', { eager: true, import: 'default' })],
  ['held-out', 30, import.meta.glob('../../../test/detection/held-out/*.ts', { eager: true, import: 'default' })],
])('the %s set', (_, size, files) => {
  const shapes = Object.values(files).flatMap(Object.entries)

  test(`has ${size} shapes`, () => expect(shapes).toHaveLength(size))

  test.each(shapes)('%s', async (name, shape) => {
    const verdicts = ['records', 'paginate', 'key', 'incremental']
    const marks = Object.fromEntries(
      verdicts.map((each) => [each, NOT_SURE[name]?.includes(each) ? 'not sure' : 'right']),
    )
    const { requests, ...scored } = await score(shape)
    expect(requests).toBeLessThanOrEqual(29)
    expect(scored).toEqual({ marks, missesParam: PARAMETER_MISSED.includes(name) })
  })
})
