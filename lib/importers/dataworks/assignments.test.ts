// biome-ignore-all lint/suspicious/noTemplateCurlyInString: DataWorks writes its variables so
import fc from 'fast-check'
import { expect, test } from 'vitest'
import { renderText } from '../../engine/expression/render'
import { runTimeOf } from '../../model/run-time'
import { assignmentsIn, piecesOfValue } from './assignments'
import { templateOf } from './pieces'

const templateFor = (value, zone?) =>
  templateOf(piecesOfValue(value, { zone, variable: () => undefined, onClock() {} }))
const at = (time, value, zone?) =>
  renderText(templateFor(value, zone), { run: runTimeOf({ time: new Date(time) }, zone) })

test.each([
  ['$bizdate', '20251031'],
  ['${yyyymmdd}', '20251031'],
  ['${yyyy-mm-dd}', '2025-10-31'],
  ['${yyyymmdd-1}', '20251030'],
  ['${yyyymmdd-7*1}', '20251024'],
  ['${yyyymm-1}', '202509'],
  ['${yyyy-1}', '2024'],
  ['${yyyymm}01', '20251001'],
  ['$gmtdate', '20251101'],
  ['$bizmonth', '202510'],
  ['$cyctime', '20251101023045'],
  ['$[yyyymmddhh24miss]', '20251101023045'],
  ['$[yyyy-mm-dd]', '2025-11-01'],
  ['$[yyyymmdd-1]', '20251031'],
  ['$[yyyymmdd-1-1/24]', '20251031'],
  ['$[hh24-1/24]', '01'],
  ['$[hh24miss-15/24/60]', '021545'],
  ['$[add_months(yyyymmdd,-1)]', '20251001'],
  ['$[add_months(yyyymmdd,-12)]', '20241101'],
  ['$[yyyy-1]', '2025'],
  ['$[mm-1]', '10'],
  ['$[dd-1]', '31'],
  ['$[yyyymm-1]', '202510'],
  ['$yyyymmdd', '20251031'],
  ['$yyyy-$mm-$dd', '2025-10-31'],
  ['$[yyyyMMdd]', '20251101'],
  ['$[yyyy-mm-ddThh24:mi:ss]+08:00', '2025-11-01T02:30:45+08:00'],
  ['$[yyyymmdd hh24 - 3/24]', '20251031 23'],
  ['$[hh12-3/24]', '11'],
  ['$[add_months(yyyy-mm-dd, 12*1)-1]', '2026-10-31'],
  ['${yy年mm月}', '25年10月'],
  ["'00:00:00'", '00:00:00'],
  ['{{5$}}', '{{5$}}'],
])('at 2025-11-01 02:30:45, %s is %s', async (value, expected) => {
  expect(await at('2025-11-01T02:30:45Z', value)).toBe(expected)
  expect(await at('2025-11-01T02:30:45+08:00', value, 'Asia/Shanghai')).toBe(expected)
})

test('a month before 31 March ends February', async () => {
  expect(await at('2025-03-31T00:00:00Z', '$[add_months(yyyymmdd,-1)]')).toBe('20250228')
  expect(await at('2025-04-01T00:00:00Z', '${yyyymm-1}')).toBe('202502')
})

test('$bizmonth is the month before, while the business date is in the month of the run', async () => {
  expect(await at('2025-11-03T00:00:00Z', '$bizmonth')).toBe('202510')
})

test('where the clocks change, a day is one on the calendar and an hour is one that passed', async () => {
  expect(await at('2025-03-31T00:30:00+02:00', '$[ddhh24-1]', 'Europe/Berlin')).toBe('3000')
  expect(await at('2025-03-30T03:30:00+02:00', '$[hh24-1/24]', 'Europe/Berlin')).toBe('01')
})

test('the common forms are written as a person would', () => {
  expect(templateFor('${yyyy-mm-dd}')).toBe('{{ run.date }}')
  expect(templateFor('${yyyy-mm-dd-7}')).toBe("{{ $dateAdd(run.date, '-P7D') }}")
  expect(templateFor('$bizdate')).toBe("{{ $formatDate(run.date, 'yyyyMMdd') }}")
})

test.each([
  ['${hh24}', /only \$\[…\] has times/],
  ['${yyyymmdd-1/24}', /fraction/],
  ['${add_months(yyyymm,-1)}', /add_months/],
  ['$[yyyymmdd-1/7]', /whole number of seconds/],
  ['$[yyyymmdd-1/0]', /whole number/],
  ['$[last_day(yyyymmdd)]', /no part of a date format/],
  ['$[yyyymmdd-N]', /no part of a date format/],
  ['$[yyyymmdd-99999999]', /1000 years/],
  ['$[yyyymmmm]', /twice/],
  ['$[yyyymidd]', /mi is the minute/],
  ['${other}', /not a date/],
  ['${yyyymmdd', /not closed/],
  ['$jobid', /no \$jobid/],
  ['$bizdat', /no \$bizdat/],
])('%s is refused', (value, cause) => expect(() => templateFor(value)).toThrow(cause))

test('a line holds several assignments', () => {
  const found = assignmentsIn('a=$[yyyymmdd hh24]  b=00:00:00 c=')
  expect(found.map(({ name, value }) => `${name}:${value}`)).toEqual(['a:$[yyyymmdd hh24]', 'b:00:00:00', 'c:'])
})

const two = (number) => String(number).padStart(2, '0')
const UNITS = {
  yyyy: (date) => String(date.getUTCFullYear()),
  mm: (date) => two(date.getUTCMonth() + 1),
  dd: (date) => two(date.getUTCDate()),
  hh24: (date) => two(date.getUTCHours()),
  mi: (date) => two(date.getUTCMinutes()),
  ss: (date) => two(date.getUTCSeconds()),
}
const spell = (units, separator, time) => units.map((unit) => UNITS[unit](new Date(time))).join(separator)
const signed = (count) => (count < 0 ? `${count}` : `+${count}`)

function addMonths(time, count) {
  const date = new Date(time)
  const [year, month] = [date.getUTCFullYear(), date.getUTCMonth() + count]
  const last = new Date(Date.UTC(year, month + 1, 0)).getUTCDate()
  return date.setUTCFullYear(year, month, Math.min(date.getUTCDate(), last))
}

const DAY = 86_400_000
const RUNS = { seed: 8, numRuns: 400 }
const instants = fc.integer({ min: 0, max: 13_000 * 86_400 }).map((seconds) => Date.UTC(2000, 0) + seconds * 1000)
// None of these has changed its offset since 2000.
const zones = fc.constantFrom([undefined, 0], ['Asia/Shanghai', 480], ['Asia/Kolkata', 330], ['Pacific/Honolulu', -600])
const separators = fc.constantFrom('', '-', '/', '_', ':')
const counts = fc.integer({ min: -70, max: 70 })

test('${…} moves the day before the run, by the smallest unit of its format', () =>
  fc.assert(
    fc.asyncProperty(
      instants,
      zones,
      fc.shuffledSubarray(['yyyy', 'mm', 'dd'], { minLength: 1 }),
      separators,
      counts,
      async (time, [zone, minutes], units, separator, count) => {
        const business = time + minutes * 60_000 - DAY
        const moved = units.includes('dd')
          ? business + count * DAY
          : addMonths(business, units.includes('mm') ? count : count * 12)
        const value = `\${${units.join(separator)}${signed(count)}}`
        expect(await at(time, value, zone)).toBe(spell(units, separator, moved))
      },
    ),
    RUNS,
  ))

test('$[…] moves the scheduled time by months, days, weeks, hours and minutes', () =>
  fc.assert(
    fc.asyncProperty(
      instants,
      zones,
      fc.shuffledSubarray(Object.keys(UNITS), { minLength: 1 }),
      separators,
      fc.option(counts),
      fc.array(fc.tuple(counts, fc.constantFrom(['', DAY], ['*7', 7 * DAY], ['/24', DAY / 24], ['/24/60', 60_000])), {
        maxLength: 4,
      }),
      async (time, [zone, minutes], units, separator, months, terms) => {
        fc.pre(!units.includes('mi') || units.includes('mm') || units.includes('hh24'))
        const format = units.join(separator)
        const start = months === null ? format : `add_months(${format},${months})`
        const value = `$[${start}${terms.map(([count, [unit]]) => signed(count) + unit).join('')}]`
        const offset = terms.reduce((total, [count, [, length]]) => total + count * length, 0)
        const moved = addMonths(time + minutes * 60_000, months ?? 0) + offset
        expect(await at(time, value, zone)).toBe(spell(units, separator, moved))
      },
    ),
    RUNS,
  ))
