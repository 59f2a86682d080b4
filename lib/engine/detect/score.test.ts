// The scores in docs/detection.md. Every verdict that is not listed here is right.
import { describe, expect, test } from 'vitest'
import { score } from '../../../test/detection/score'

/** The shapes under `parameterMissed` have a parameter that filters by the incremental field, and it is not found. */
const TUNING = {
  size: 263,
  notSure: {
    ADP: ['key'],
    Binance: ['incremental'],
    'ClinicalTrials.gov': ['incremental'],
    'Last.fm': ['key'],
    Mixpanel: ['paginate'],
    openFDA: ['key'],
    'The Guardian': ['incremental'],
    'The New York Times': ['incremental'],
  },
  wrong: {},
  parameterMissed: ['Braze', 'ClinicalTrials.gov', 'The Guardian', 'The New York Times', 'Wrike'],
}
/** The rules have been tuned on these too, so only their first score says how a new API fares. */
const HELD_OUT = {
  size: 60,
  notSure: {
    Alpaca: ['incremental'],
    'Alpha Vantage': ['paginate'],
    'Federal Register': ['incremental'],
    GBIF: ['key', 'incremental'],
    'GitHub commits': ['incremental'],
    'Klaviyo events': ['incremental'],
    LiveChat: ['key', 'incremental'],
    'Marketo activities': ['key'],
    OpenFEC: ['key'],
    'Slack messages': ['key'],
    'Treasury Fiscal Data': ['incremental'],
    USAspending: ['key'],
    'Xero journals': ['incremental'],
  },
  wrong: {},
  parameterMissed: [
    'Alpaca',
    'BILL',
    'Federal Register',
    'GBIF',
    'GitHub commits',
    'Intercom conversations',
    'Jira enhanced search',
    'Klaviyo events',
    'LiveChat',
    'Opsgenie',
    'Rippling',
    'Shortcut',
    'Treasury Fiscal Data',
    'Xero journals',
  ],
}
const MOST_REQUESTS = 27

describe.each([
  ['tuning', TUNING, import.meta.glob('../../../test/detection/tuning/*.ts', { eager: true, import: 'default' })],
  ['held-out', HELD_OUT, import.meta.glob('../../../test/detection/held-out/*.ts', { eager: true, import: 'default' })],
])('the %s set', (_, { size, notSure, wrong, parameterMissed }, files) => {
  const shapes = Object.values(files).flatMap(Object.entries)

  test(`has ${size} shapes`, () => expect(shapes).toHaveLength(size))

  test.each(shapes)('%s', async (name, shape) => {
    const verdicts = ['records', 'paginate', 'key', 'incremental']
    const markOf = (verdict) => {
      if (wrong[name]?.includes(verdict)) return 'wrong'
      return notSure[name]?.includes(verdict) ? 'not sure' : 'right'
    }
    const marks = Object.fromEntries(verdicts.map((each) => [each, markOf(each)]))
    const { requests, ...scored } = await score(shape)
    expect(scored).toEqual({ marks, missesParam: parameterMissed.includes(name) })
    expect(requests).toBeLessThanOrEqual(MOST_REQUESTS)
  })
})
