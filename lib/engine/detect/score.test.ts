// The scores in docs/detection.md. Every verdict that is not listed here is right.
import { describe, expect, test } from 'vitest'
import { score } from '../../../test/detection/score'

const NOT_SURE = {
  ADP: ['key'],
  Binance: ['incremental'],
  'ClinicalTrials.gov': ['incremental'],
  'Last.fm': ['key'],
  Mixpanel: ['paginate'],
  openFDA: ['key'],
  'The Guardian': ['incremental'],
  'The New York Times': ['incremental'],
}
const WRONG = {}
/** These have a parameter that filters by the incremental field, and it is not found. */
const PARAMETER_MISSED = ['Braze', 'ClinicalTrials.gov', 'The Guardian', 'The New York Times', 'Wrike']
const MOST_REQUESTS = 27

describe.each([
  ['tuning', 263, import.meta.glob('../../../test/detection/tuning/*.ts', { eager: true, import: 'default' })],
  ['held-out', 0, import.meta.glob('../../../test/detection/held-out/*.ts', { eager: true, import: 'default' })],
])('the %s set', (_, size, files) => {
  const shapes = Object.values(files).flatMap(Object.entries)

  // An empty set is shown as still to do. Once it has shapes, this fails until their number is given above.
  if (size === 0 && shapes.length === 0) return test.todo('has shapes')
  test(`has ${size} shapes`, () => expect(shapes).toHaveLength(size))

  test.each(shapes)('%s', async (name, shape) => {
    const verdicts = ['records', 'paginate', 'key', 'incremental']
    const markOf = (verdict) => {
      if (WRONG[name]?.includes(verdict)) return 'wrong'
      return NOT_SURE[name]?.includes(verdict) ? 'not sure' : 'right'
    }
    const marks = Object.fromEntries(verdicts.map((each) => [each, markOf(each)]))
    const { requests, ...scored } = await score(shape)
    expect(scored).toEqual({ marks, missesParam: PARAMETER_MISSED.includes(name) })
    expect(requests).toBeLessThanOrEqual(MOST_REQUESTS)
  })
})
