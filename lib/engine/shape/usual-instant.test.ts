import fc from 'fast-check'
import { expect, test } from 'vitest'
import { SEEDED } from '../../../test/json-text'
import { temporalTypeOf } from './temporal'
import { isUsualInstant } from './usual-instant'

const isUsual = (text) => isUsualInstant(Buffer.from(`"${text}"1Z`), 1, text.length + 1)
const instant = fc
  .tuple(
    fc.date({ min: new Date('1000-01-01'), max: new Date('9999-12-31'), noInvalidDate: true }),
    fc.constantFrom('', '.5', '.123456'),
    fc.constantFrom('Z', '+15:59', '-00:30'),
  )
  .map(([date, fraction, zone]) => date.toISOString().slice(0, 19) + fraction + zone)

test('the usual spellings are known, but for the leap day', () => {
  fc.assert(
    fc.property(instant, (text) => isUsual(text) !== text.includes('-02-29T')),
    SEEDED,
  )
})

test('whatever passes is a timestamptz by the plain rule', () => {
  const slip = fc.tuple(fc.nat(32), fc.nat(1), fc.constantFrom('', ...'0123456789.:-+TZ /'))
  fc.assert(
    fc.property(instant, fc.array(slip, { minLength: 1, maxLength: 2 }), (valid, slips) => {
      const text = slips.reduce((text, [at, cut, added]) => text.slice(0, at) + added + text.slice(at + cut), valid)
      if (isUsual(text)) expect(temporalTypeOf(text)).toBe('timestamptz')
    }),
    { ...SEEDED, numRuns: 30_000 },
  )
})
