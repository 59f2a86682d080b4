import fc from 'fast-check'
import { expect, test } from 'vitest'
import { checkSource } from './parse'
import { describeSchedule, lastTime, nextTimes, SCHEDULE_PRESETS } from './schedule'

const times = (cron, timezone, after, count) =>
  nextTimes({ cron, timezone }, new Date(after), count).map((time) => time.toISOString().slice(5, 16))

test.each([
  [
    'a skipped time fires once, an hour later',
    '30 2 * * *',
    'Europe/Paris',
    '2026-03-28T00:00Z',
    ['03-28T01:30', '03-29T01:30', '03-30T00:30'],
  ],
  [
    'a skipped time is not lost from just after the change',
    '30 2 * * *',
    'Europe/Paris',
    '2026-03-29T01:10Z',
    ['03-29T01:30', '03-30T00:30'],
  ],
  ['a repeated time fires once', '30 2 * * *', 'Europe/Paris', '2026-10-24T12:00Z', ['10-25T00:30', '10-26T01:30']],
  ['also west of Greenwich', '30 1 * * *', 'America/New_York', '2026-10-31T12:00Z', ['11-01T05:30', '11-02T06:30']],
  [
    'hourly goes on through spring',
    '0 * * * *',
    'America/New_York',
    '2026-03-08T05:30Z',
    ['03-08T06:00', '03-08T07:00', '03-08T08:00'],
  ],
  [
    'hourly goes on through autumn',
    '*/30 * * * *',
    'America/New_York',
    '2026-11-01T05:00Z',
    ['11-01T05:30', '11-01T06:00', '11-01T06:30', '11-01T07:00'],
  ],
  ['a skipped midnight', '@daily', 'America/Santiago', '2026-09-05T12:00Z', ['09-06T04:00', '09-07T03:00']],
  ['half an hour off', '0 6 * * MON', 'Asia/Kolkata', '2026-01-01T00:00Z', ['01-05T00:30', '01-12T00:30']],
  ['UTC by default', '0 6 31 * *', undefined, '2026-01-31T06:00Z', ['03-31T06:00', '05-31T06:00']],
])('%s', (_, cron, timezone, after, expected) => {
  expect(times(cron, timezone, after, expected.length)).toEqual(expected)
})

test('the last time up to a limit is the one that stepping finds', () => {
  const cron = fc.constantFrom('*/20 * * * *', '30 2 * * *', '0 1,2,3 * * *', '0 6 * * 1')
  const start = fc.constantFrom('2026-03-28T20:00Z', '2026-10-24T20:00Z')
  const property = fc.property(cron, start, fc.nat(10), fc.nat(1_199_999), (cron, start, index, beyond) => {
    const schedule = { cron, timezone: 'Europe/Paris' }
    const all = nextTimes(schedule, new Date(start), index + 1)
    expect(lastTime(schedule, all[0], new Date(all[index].getTime() + beyond))).toEqual(all[index])
  })
  fc.assert(property, { seed: 1, numRuns: 25 })
})

test('schedules read as words', () => {
  expect(describeSchedule({ cron: '0 18 * * 1-5', timezone: 'Europe/Paris' })).toBe(
    'At 18:00, Monday through Friday (Europe/Paris)',
  )
  for (const { cron } of [...SCHEDULE_PRESETS, { cron: '@hourly' }])
    expect(describeSchedule({ cron })).toMatch(/^(At|Every|On) /)
})

test.each([
  [{ schedule: 'hourly' }, 'five fields'],
  [{ schedule: '0 0 6 * * *' }, 'five fields'],
  [{ schedule: '0 25 * * *' }, 'hour'],
  [{ schedule: '0 0 30 2 *' }, 'never comes'],
  [{ after: ['b'] }, 'a after b after a'],
  [{ after: ['bb'] }, 'no sync "bb"'],
  [{ notify: 'hooks.example.com' }, 'not a web address'],
])('%j is refused', (keys, words) => {
  const calls = [{ path: '/' }]
  const source = { name: 's', url: 'https://example.com', syncs: { a: { calls, ...keys }, b: { calls, after: ['a'] } } }
  expect(checkSource(JSON.stringify(source), 's.yaml').problems).toMatchObject([
    { message: expect.stringContaining(words) },
  ])
})
