// The scores in docs/detection.md. Every verdict that is not listed here is right.
import { describe, expect, test } from 'vitest'
import { score } from '../../../test/detection/score'

const NOT_SURE = {
  'Last.fm': ['key'],
  'Open-Meteo': ['key'],
  Xero: ['incremental'],
  'Azure DevOps': ['paginate'],
  Calendly: ['key', 'incremental'],
  CircleCI: ['paginate'],
  CKAN: ['incremental'],
  Datadog: ['paginate'],
  Dropbox: ['paginate'],
  'Help Scout': ['incremental'],
  MediaWiki: ['paginate', 'key'],
  Strapi: ['paginate'],
}
/** These have a parameter that filters by the incremental field, and it is not found. */
const PARAMETER_MISSED = ['BigCommerce', 'ClickUp', 'Help Scout', 'Smartsheet']

describe.each([
  ['tuning', 60, import.meta.glob('../../../test/detection/tuning/*.ts', { eager: true, import: 'default' })],
  ['held-out', 30, import.meta.glob('../../../test/detection/held-out/*.ts', { eager: true, import: 'default' })],
])('the %s set', (_, size, files) => {
  const shapes = Object.values(files).flatMap(Object.entries)

  test(`has ${size} shapes`, () => expect(shapes).toHaveLength(size))

  test.each(shapes)('%s', async (name, shape) => {
    const verdicts = ['records', 'paginate', 'key', 'incremental']
    const marks = Object.fromEntries(
      verdicts.map((each) => [each, NOT_SURE[name]?.includes(each) ? 'not sure' : 'right']),
    )
    expect(await score(shape)).toEqual({ marks, missesParam: PARAMETER_MISSED.includes(name) })
  })
})
