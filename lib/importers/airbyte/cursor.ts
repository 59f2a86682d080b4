// Airbyte's cursors: as `incremental`, or where no position can be kept, as the whole range on every run.
import { pointerOf } from '../../model/syntax/path'
import { parsePeriod } from '../../model/syntax/period'
import { follow } from './extractor'
import { all, choose, not, predicate } from './jinja/logic'
import { printed } from './jinja/text'
import { isTime, NOW, readTime, spell } from './jinja/times'
import { call, constant, named, type Value } from './jinja/value'
import { textTemplate } from './jinja/write'
import type { Part } from './part'
import type { Scope } from './scope'
import { isEpoch, isIso, patternOf } from './strftime'

/** The span of time that one request asks for. */
export interface Span {
  start: Value
  end: Value
}

export class DatetimeCursor {
  readonly format: string
  readonly step?: string
  /** Inlet reads a field in ISO 8601 and in one other format. */
  readonly hasSeveralFormats: boolean
  private readonly first: Value
  private readonly last: Value
  /** The format of the records' field, where that is not ISO 8601. */
  private readonly fieldFormat?: string

  constructor(
    readonly part: Part,
    private readonly scope: Scope,
  ) {
    this.format = part.need('datetime_format').text
    this.first = this.bound(part.need('start_datetime'))
    const end = part.get('end_datetime')
    this.last = end ? this.bound(end) : spell(NOW, this.format)
    const step = part.get('step')
    this.step = step && scope.text(step)
    if (step && !isPeriod(this.step ?? '')) step.refuse(`The step "${this.step}" is not a duration.`)
    const formats = part.list('cursor_datetime_formats').map(({ text }) => text)
    const own = new Set((formats.length > 0 ? formats : [this.format]).filter((format) => !isIso(format)))
    this.fieldFormat = [...own][0]
    this.hasSeveralFormats = own.size > 1
  }

  fieldIn(record: Value): Value {
    return follow(record, [this.scope.text(this.part.need('cursor_field'))])
  }

  /** The names under which `stream_slice` has a span. */
  namesOf({ start, end }: Span): Record<string, Value> {
    const name = (key: string, usual: string) => (this.part.get(key) ? this.scope.text(this.part.need(key)) : usual)
    return { [name('partition_field_start', 'start_time')]: start, [name('partition_field_end', 'end_time')]: end }
  }

  /** With a saved position. */
  get resumed(): Span {
    if (!this.step) return { start: this.spelled('since'), end: this.last }
    return { start: this.spelled('window.start'), end: this.spelled(this.granularity ? 'window.last' : 'window.end') }
  }

  incremental(keys: string[]) {
    const [format, sinceFormat] = [this.fieldFormat && patternOf(this.fieldFormat), patternOf(this.format)]
    const hasOffsets = this.part.list('cursor_datetime_formats').some(({ text }) => text.includes('%z'))
    const endsNow = this.last.spells?.time === NOW || this.last.spells?.time.spells?.time === NOW
    return {
      field: pointerOf(keys),
      initial: textTemplate(this.first),
      format,
      sinceFormat: sinceFormat === format ? undefined : sinceFormat,
      // A time with an offset would otherwise be sent as its local time.
      timezone: hasOffsets && !this.format.includes('%z') && !isEpoch(this.format) ? 'UTC' : undefined,
      lookback: this.lookback(),
      window: this.step,
      until: this.step && !endsNow ? textTemplate(this.last) : undefined,
    }
  }

  /** With no saved position: the loop over its steps, if it has them. */
  get loop() {
    const { first, last, step, format } = this
    return (
      step && {
        dates: {
          from: textTemplate(first),
          to: textTemplate(last),
          step,
          format: patternOf(format),
          atLeastOnce: true,
        },
      }
    )
  }

  whole(item: string | undefined): Span {
    if (!item) return { start: this.first, end: this.last }
    const [format, next] = [constant(patternOf(this.format)), this.spelled(`${item}.end`)]
    const before = this.granularity ? call('dateAdd', next.kind, next, constant(`-${this.granularity}`), format) : next
    return {
      start: this.spelled(`${item}.start`),
      end: choose(predicate('isBefore', this.last, next, format), this.last, before),
    }
  }

  isBefore(record: Value, start: Value): Value {
    return predicate('isBefore', this.timeOf(record), readTime(start, this.format))
  }

  /** For a cursor that the API knows nothing of. A record with no time is kept. */
  isWithin(record: Value, { start, end }: Span): Value {
    const isLate = predicate('isBefore', readTime(end, this.format), this.timeOf(record))
    return all(not(this.isBefore(record, start)), not(isLate))
  }

  private timeOf(record: Value): Value {
    return readTime(this.fieldIn(record), this.fieldFormat)
  }

  private spelled(code: string): Value {
    return named(code, { kind: isEpoch(this.format) ? 'number' : 'text', isSegment: !this.format.includes('/') })
  }

  private get granularity(): string | undefined {
    const text = this.part.get('cursor_granularity')?.text
    // Inlet's periods are whole milliseconds.
    return text && /[1-9]/.test(text) ? text.replace(/^PT0\.000\d+S$/, 'PT0.001S') : undefined
  }

  private lookback(): string | undefined {
    const given = this.part.get('lookback_window')
    const text = given && this.scope.text(given)
    return text && /[1-9]/.test(text) ? text : undefined
  }

  /** A start or an end, spelled as the request needs it. */
  private bound(part: Part): Value {
    const format = (part.isMap && part.get('datetime_format')?.text) || this.format
    const value = this.scope.value(part.isMap ? part.only('MinMaxDatetime').need('datetime') : part)
    const limits = (['min_datetime', 'max_datetime'] as const).flatMap((key) => {
      const limit = part.isMap ? part.get(key) : undefined
      return limit ? { key, time: readTime(this.scope.value(limit), format) } : []
    })
    if (limits.length === 0 && format === this.format && !isTime(value) && isSpelledAlike(value, format))
      return printed(value)
    const time = limits.reduce(
      (time, limit) =>
        choose(
          limit.key === 'min_datetime'
            ? predicate('isBefore', time, limit.time)
            : predicate('isBefore', limit.time, time),
          limit.time,
          time,
        ),
      readTime(value, format),
    )
    return spell(time, this.format)
  }
}

/** Python reads `Z` for `%z` and any fraction for `%f`, and writes them in its own way. */
const isSpelledAlike = (value: Value, format: string) => value.spells?.format === format || !/%[zf]/.test(format)

function isPeriod(text: string): boolean {
  try {
    return Object.values(parsePeriod(text)).some((amount) => amount > 0)
  } catch {
    return false
  }
}
