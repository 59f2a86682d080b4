// The scores in docs/detection.md. Every verdict that is not listed here is right.
import { describe, expect, test } from 'vitest'
import { score } from '../../../test/detection/score'

/** By shape, as in `Name: ['paginate']`. */
const NOT_SURE = {}
/** These have a parameter that filters by the incremental field, and it is not found. */
const PARAMETER_MISSED = []
const MOST_REQUESTS = 29

describe.each([
  ['tuning', 175, import.meta.glob('../../../test/detection/tuning/*.ts', { eager: true, import: 'default' })],
  ['held-out', 0, import.meta.glob('../../../test/detection/held-out/*.ts', { eager: true, import: 'default' })],
])('the %s set', (_, size, files) => {
  const shapes = Object.values(files).flatMap(Object.entries)

  test(`has ${size} shapes`, () => expect(shapes).toHaveLength(size))
  if (shapes.length === 0) test.todo('is scored once it has shapes')

  test.each(shapes)('%s', async (name, shape) => {
    const verdicts = ['records', 'paginate', 'key', 'incremental']
    const marks = Object.fromEntries(
      verdicts.map((each) => [each, NOT_SURE[name]?.includes(each) ? 'not sure' : 'right']),
    )
    const { requests, ...scored } = await score(shape)
    expect(scored).toEqual({ marks, missesParam: PARAMETER_MISSED.includes(name) })
    expect(requests).toBeLessThanOrEqual(MOST_REQUESTS)
  })
})
