import { isNumeric, numberFromText } from '../../json/exact'
import { stringifyJson, textOf } from '../../json/stringify'
import type { Json } from '../../json/value'
import { InletError, messageOf } from '../../model/errors'
import type { IncrementalConfig } from '../../model/schema/incremental'
import { parsePeriod } from '../../model/syntax/period'
import type { Calendar, Time } from '../dates/calendar'
import { loadCalendar, shift } from '../dates/load'
import { compareNumbers, fromDecimal, toDecimal } from '../expression/numbers'

/** A value of the incremental field, with what it is compared by: microseconds for a time, else its digits or text. */
export type Mark = { value: Json } & ({ kind: 'time'; rank: number } | { kind: 'number' | 'text'; rank: string })

export type Window = { start: Json; end: Json; last: Json }

const ISO = /^(\d{4}-\d\d-\d\d)(?:[T ](\d\d:\d\d(?::\d\d)?)(?:\.(\d+))? ?(Z|UTC|[+-]\d\d(?::?\d\d)?)?)?$/
const OTHER_DATE =
  /^\d{1,2}[/.-]\d{1,2}[/.-]\d{2,4}\b|^\d{4}[/.]\d{1,2}[/.]\d|^\/Date\(|\b(Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)[a-z]*\b.*\d{4}/
const MOST_WINDOWS = 100_000

const invalid = (message: string, fix: string) => new InletError({ code: 'records', message, fix })

export function compareMarks(a: Mark, b: Mark): number {
  // Some ids of a fixed width, as in hexadecimal, happen to have only digits.
  const areIds = [a, b].every(({ kind, value }) => kind !== 'time' && typeof value === 'string')
  if (a.kind !== b.kind && !(areIds && String(a.rank).length === String(b.rank).length)) {
    const message = `The incremental field has both ${stringifyJson(a.value)} and ${stringifyJson(b.value)}, which cannot be compared.`
    throw invalid(
      message,
      'Choose another "field", or set "format". If the field itself has changed, run once with --full.',
    )
  }
  if (a.kind === 'number' && b.kind === 'number') return compareNumbers(numberFromText(a.rank), numberFromText(b.rank))
  return a.rank < b.rank ? -1 : a.rank > b.rank ? 1 : 0
}

/** Reads and spells the positions of one incremental call. */
export class Marks {
  private constructor(
    private readonly config: IncrementalConfig,
    /** Only where the field cannot be read as plain ISO 8601 in UTC. */
    private readonly calendar?: Calendar,
  ) {}

  static async of(config: IncrementalConfig): Promise<Marks> {
    return new Marks(
      config,
      (config.format ?? config.timezone) === undefined ? undefined : await loadCalendar(config.format, config.timezone),
    )
  }

  read(value: NonNullable<Json>): Mark {
    const text = textOf(value)
    const iso = ISO.exec(text)
    if (this.calendar && (this.config.format !== undefined || (iso && !iso[4]))) {
      return { kind: 'time', value, rank: microsecondsOf(this.parse(this.calendar, text)) }
    }
    if (iso) {
      const [, date, time = '00:00', fraction = '', zone = 'Z'] = iso
      const offset =
        zone === 'Z' || zone === 'UTC' ? 'Z' : `${zone.slice(0, 3)}:${zone.slice(3).replace(':', '') || '00'}`
      const rank = Date.parse(`${date}T${time}${offset}`) * 1000 + Number(fraction.slice(0, 6).padEnd(6, '0'))
      if (!Number.isNaN(rank)) return { kind: 'time', value, rank }
    }
    if (isNumeric(value) || /^-?\d+(\.\d+)?$/.test(text)) return { kind: 'number', value, rank: text }
    if (typeof value !== 'string')
      throw invalid(
        `The incremental field is ${text.slice(0, 60)}.`,
        'Choose a "field" that is a time, a number or text.',
      )
    if (OTHER_DATE.test(text)) {
      throw invalid(
        `The incremental field is "${text}", a date that does not sort as text.`,
        'Set its "format", as in dd/MM/yyyy HH:mm:ss.',
      )
    }
    return { kind: 'text', value, rank: text }
  }

  /** A record dated in the future would otherwise hide every change until then. */
  async notAfter(mark: Mark, start: Date): Promise<Json> {
    if (mark.kind !== 'time' || mark.rank <= start.getTime() * 1000) return mark.value
    return this.spell((await loadCalendar()).at(start), mark.value, this.config.format)
  }

  /** What to send for a saved position. */
  async since(saved: NonNullable<Json>): Promise<Json> {
    const { lookback, sinceFormat, format } = this.config
    if (lookback === undefined && sinceFormat === undefined) return saved
    const mark = this.read(saved)
    if (mark.kind === 'number' && typeof lookback === 'number' && sinceFormat === undefined) {
      const since = fromDecimal(toDecimal(mark.rank).minus(lookback))
      return typeof saved === 'string' ? String(since) : since
    }
    if (mark.kind !== 'time' || typeof lookback === 'number') {
      const message = `The position ${textOf(saved)} is ${mark.kind === 'time' ? 'a time' : 'not a time'}, which does not suit "lookback" or "sinceFormat".`
      throw invalid(
        message,
        'A time takes a lookback such as 1h, and a number takes a number. For Unix times, set format: epoch.',
      )
    }
    const time = this.parse(await loadCalendar(format, this.config.timezone), textOf(saved))
    return this.spell(
      lookback === undefined ? time : shift(time, parsePeriod(lookback), -1),
      saved,
      sinceFormat ?? format,
    )
  }

  /** The spans from `since` to the run's start, or else up to and including `until`. */
  async windows(since: NonNullable<Json>, start: Date, until: Json = null): Promise<Window[]> {
    const { window = '', timezone } = this.config
    const format = this.config.sinceFormat ?? this.config.format
    const calendar = await loadCalendar(format, timezone)
    const from = this.parse(calendar, textOf(since))
    const stop = until ? this.parse(calendar, textOf(until)).plusNanos(1) : calendar.at(start).withNano(0)
    const limit = stop.withZoneSameInstant(from.zone())
    const step = parsePeriod(window)
    const windows: Window[] = []
    for (let index = 0; index === 0 || shift(from, step, index).isBefore(limit); index++) {
      if (index === MOST_WINDOWS)
        throw invalid('There would be more than 100,000 windows.', 'Make "window" longer, or "initial" later.')
      const [begin, next] = [shift(from, step, index), shift(from, step, index + 1)]
      const end = next.isBefore(limit) ? next : begin.isAfter(limit) ? begin : limit
      const spell = (time: Time) => this.spell(time, since, format)
      windows.push({
        start: index === 0 ? since : await spell(begin),
        end: await spell(end),
        last: await spell(end.isAfter(begin) ? end.minusNanos(1) : end),
      })
    }
    return windows
  }

  /** A window's end as a position, for a call that names no field. */
  async positionAt(start: Date, example: Json): Promise<Json> {
    return this.spell((await loadCalendar()).at(start).withNano(0), example, this.config.format)
  }

  private async spell(time: Time, example: Json, format: string | undefined): Promise<Json> {
    const pattern = format ?? (textOf(example).length === 10 ? 'uuuu-MM-dd' : undefined)
    const text = (await loadCalendar(pattern, this.config.timezone)).spell(time, textOf(example))
    return format?.startsWith('epoch') && (isNumeric(example) || format !== this.config.format)
      ? numberFromText(text)
      : text
  }

  private parse(calendar: Calendar, text: string): Time {
    try {
      return calendar.parse(text)
    } catch (error) {
      throw invalid(`A position cannot be read: ${messageOf(error)}.`, 'Check "format", "sinceFormat" and "initial".')
    }
  }
}

function microsecondsOf(time: Time): number {
  return time.toEpochSecond() * 1e6 + Math.floor(time.nano() / 1000)
}
