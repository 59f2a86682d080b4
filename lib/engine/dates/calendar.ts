// Reading, moving and spelling times. It is large, so it is loaded only through `loadCalendar`.
import {
  ChronoField,
  DateTimeFormatter,
  DateTimeFormatterBuilder,
  Instant,
  LocalDate,
  LocalTime,
  ResolverStyle,
  type TemporalAccessor,
  TemporalQueries,
  ZonedDateTime,
  ZoneId,
  ZoneOffset,
} from '@js-joda/core'
import { Decimal } from '../expression/numbers'

export type Time = ZonedDateTime

const ISO = /^(\d{4}-\d\d-\d\d)(?:([T ])(\d\d:\d\d(?::\d\d(?:\.(\d{1,9}))?)?)( ?)(Z|UTC|[+-]\d\d(?::?\d\d)?)?)?$/
const QUOTED = /'[^']*'/g
const NANOS_IN = { epoch: 1e9, epochMillis: 1e6 } as Record<string, number>

/** One way of writing times: ISO 8601, `epoch`, `epochMillis` or a Java pattern, in a time zone. */
export class Calendar {
  private constructor(
    private readonly format: string | undefined,
    private readonly formatter: DateTimeFormatter | undefined,
    private readonly zone: ZoneId | undefined,
  ) {}

  static async of(format?: string, timezone?: string): Promise<Calendar> {
    const letters = format === undefined || format in NANOS_IN ? undefined : format.replace(QUOTED, '')
    if (/\/|^(?!UTC$|Z$)[A-Z]/i.test(timezone ?? '') || /[Vz]/.test(letters ?? '')) await import('@js-joda/timezone')
    const zone = timezone === undefined ? undefined : timezone === 'UTC' ? ZoneOffset.UTC : ZoneId.of(timezone)
    if (format === undefined || letters === undefined) return new Calendar(format, undefined, zone)

    // Other tools spell these otherwise, and here they would give wrong dates with no error.
    if (/M/.test(letters) && /D/.test(letters))
      throw new Error(`in ${format}, D is the day of the year; write yyyy and dd`)
    if (/m/.test(letters) && /[yY]/.test(letters) && !/[MHhKk]/.test(letters))
      throw new Error(`in ${format}, m is the minute; write MM for the month`)
    const usesWords = /MMM|LLL|QQQ|[EeacGzOYwW]|ZZZZ/.test(letters)
    if (usesWords) await import('@js-joda/locale_en-us')
    const locale = usesWords ? (await import('@js-joda/locale')).Locale.US : undefined
    // Only a strict reading refuses 30 February, and it needs `u` for a year with no era.
    const pattern = letters.includes('G') ? format : format.replace(/'[^']*'|y/g, (part) => (part === 'y' ? 'u' : part))
    const formatter = new DateTimeFormatterBuilder()
      .parseCaseInsensitive()
      .appendPattern(pattern)
      .toFormatter(ResolverStyle.STRICT)
    return new Calendar(format, locale ? formatter.withLocale(locale) : formatter, zone)
  }

  /** Text in this calendar's format, or else in ISO 8601. A time with no offset is in its zone, by default UTC. */
  parse(text: string): Time {
    const time = this.parseOwn(text) ?? this.parseIso(text)
    if (!time)
      throw new Error(
        `"${text.slice(0, 60)}" is not a date or time${this.format ? ` in the format ${this.format}` : ' in ISO 8601'}`,
      )
    return this.zone ? time.withZoneSameInstant(this.zone) : time
  }

  at(date: Date): Time {
    return ZonedDateTime.ofInstant(Instant.ofEpochMilli(date.getTime()), this.zone ?? ZoneOffset.UTC)
  }

  /** In this calendar's format. If it has none: in ISO 8601, spelled as `example` is. */
  spell(given: Time, example = ''): string {
    const time = this.zone ? given.withZoneSameInstant(this.zone) : given
    if (this.formatter) return time.format(this.formatter)
    const nanos = NANOS_IN[this.format ?? '']
    if (nanos) return new Decimal(time.toEpochSecond()).times(1e9).plus(time.nano()).dividedBy(nanos).floor().toFixed()
    return time.format(DateTimeFormatter.ofPattern(isoPatternLike(example, time)))
  }

  private parseOwn(text: string): Time | undefined {
    const unit = NANOS_IN[this.format ?? '']
    if (unit) {
      // .NET wraps its milliseconds, with an offset that does not move the instant.
      const count = (unit === 1e6 && /^\/Date\((-?\d+)([+-]\d{4})?\)\/$/.exec(text)?.[1]) || text
      if (!/^-?\d+(\.\d+)?$/.test(count)) return undefined
      const nanos = new Decimal(count).times(unit).floor()
      const seconds = nanos.dividedBy(1e9).floor()
      return ZonedDateTime.ofInstant(
        Instant.ofEpochSecond(seconds.toNumber(), nanos.minus(seconds.times(1e9)).toNumber()),
        ZoneOffset.UTC,
      )
    }
    try {
      return this.formatter && this.complete(this.formatter.parse(text))
    } catch {
      return undefined
    }
  }

  private complete(parsed: TemporalAccessor): Time {
    const field = (name: ChronoField) => (parsed.isSupported(name) ? parsed.get(name) : 1)
    const date =
      parsed.query(TemporalQueries.localDate()) ??
      LocalDate.of(parsed.get(ChronoField.YEAR), field(ChronoField.MONTH_OF_YEAR), field(ChronoField.DAY_OF_MONTH))
    // `hh` with no `a` leaves the hour unsettled, and must not quietly become midnight.
    if (parsed.isSupported(ChronoField.HOUR_OF_AMPM) && !parsed.query(TemporalQueries.localTime()))
      throw new Error('no AM or PM')
    const time = parsed.query(TemporalQueries.localTime()) ?? LocalTime.MIDNIGHT
    return ZonedDateTime.of(date, time, parsed.query(TemporalQueries.zone()) ?? this.zone ?? ZoneOffset.UTC)
  }

  private parseIso(text: string): Time | undefined {
    const [, date, , time = '00:00', , , offset] = ISO.exec(text) ?? []
    if (!date) return undefined
    const zone = offset ? ZoneOffset.of(offset.replace('UTC', 'Z')) : (this.zone ?? ZoneOffset.UTC)
    return ZonedDateTime.of(LocalDate.parse(date), LocalTime.parse(time), zone)
  }
}

function isoPatternLike(example: string, time: Time): string {
  const [, date, separator = 'T', clock, fraction, gap, offset] = ISO.exec(example) ?? []
  if (date && !clock && time.toLocalTime().equals(LocalTime.MIDNIGHT)) return 'uuuu-MM-dd'
  const digits = fraction?.length ?? (time.nano() > 0 && !clock ? 3 : 0)
  const zone =
    clock && !offset
      ? ''
      : offset === 'UTC'
        ? "'UTC'"
        : /^[+-]\d{4}$/.test(offset ?? '')
          ? 'xx'
          : /^[+-]/.test(offset ?? '')
            ? 'xxx'
            : 'XXX'
  return `uuuu-MM-dd'${separator}'HH:mm:ss${digits ? `.${'S'.repeat(digits)}` : ''}${gap ?? ''}${zone}`
}
