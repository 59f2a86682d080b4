// The scores in docs/detection.md. Every verdict that is not listed here is right.
import { describe, expect, test } from 'vitest'
import { score } from '../../../test/detection/score'

const NOT_SURE = {
  Aircall: ['incremental'],
  'AWS CloudTrail': ['incremental'],
  Binance: ['paginate', 'incremental'],
  'ClinicalTrials.gov': ['incremental'],
  EIA: ['incremental'],
  FRED: ['incremental'],
  Gong: ['incremental'],
  Mixpanel: ['paginate'],
  openFDA: ['key'],
  PostHog: ['incremental'],
  RingCentral: ['incremental'],
  SendGrid: ['incremental'],
  'The Guardian': ['incremental'],
  'The New York Times': ['incremental'],
}
const WRONG = {
  ADP: ['key'],
  'Congress.gov': ['key'],
  'HCP Terraform': ['incremental'],
  Maxio: ['records', 'key', 'incremental'],
  Pardot: ['incremental'],
  'Snapchat Ads': ['records', 'key', 'incremental'],
  Tableau: ['paginate'],
  WooCommerce: ['incremental'],
}
/** These have a parameter that filters by the incremental field, and it is not found. */
const PARAMETER_MISSED = [
  'Aircall',
  'AWS CloudTrail',
  'Braze',
  'ClinicalTrials.gov',
  'commercetools',
  'Congress.gov',
  'Copper',
  'Coupa',
  'Dynamics 365',
  'EIA',
  'Eloqua',
  'FRED',
  'FreshBooks',
  'Gong',
  'Maxio',
  'Mercado Pago',
  'Oracle Fusion HCM',
  'Outreach',
  'Paddle',
  'Pardot',
  'PostHog',
  'RingCentral',
  'Salesforce Marketing Cloud',
  'SAP SuccessFactors',
  'SendGrid',
  'Squarespace',
  'Tableau',
  'The Guardian',
  'The New York Times',
  'USGS Earthquakes',
  'WooCommerce',
  'Wrike',
  'Zuora',
]
const MOST_REQUESTS = 28

describe.each([
  ['tuning', 175, import.meta.glob('../../../test/detection/tuning/*.ts', { eager: true, import: 'default' })],
  ['held-out', 88, import.meta.glob('../../../test/detection/held-out/*.ts', { eager: true, import: 'default' })],
])('the %s set', (_, size, files) => {
  const shapes = Object.values(files).flatMap(Object.entries)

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
