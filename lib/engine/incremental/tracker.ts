import type { Json } from '../../json/value'
import { InletError } from '../../model/errors'
import type { Call } from '../../model/schema/call'
import type { IncrementalConfig } from '../../model/schema/incremental'
import type { Reply } from '../decode/reply'
import { isBlank } from '../paginate/read'
import { compareMarks, type Mark, type Marks } from './marks'
import type { PositionKey } from './positions'

/** What a walk has seen so far. It is plain data, so that a checkpoint can hold it. */
export type Seen = { highest?: Json; token?: Json; hasGap?: boolean; records?: boolean }

/** MySQL's way to write that there is no date. */
const isZeroDate = (value: Json) => typeof value === 'string' && value.startsWith('0000-00-00')

/** Thrown when the API no longer knows a saved position. */
export class PositionExpired extends InletError {
  constructor(
    readonly call: Call,
    status: number,
  ) {
    super({
      code: 'status',
      message: `The API answered ${status}: it no longer knows the saved position.`,
      fix: 'Run the sync, which then loads everything again.',
    })
  }
}

/** Follows one incremental call, for one item or parent, to the position for its next run. */
export class Tracker {
  private highest?: Mark

  constructor(
    private readonly config: IncrementalConfig,
    private readonly marks: Marks,
    readonly key: PositionKey,
    private readonly saved: Json | undefined,
    public seen: Seen = {},
  ) {
    this.highest = seen.highest == null ? undefined : marks.read(seen.highest)
  }

  /** The statuses that mean the saved position has expired. With none saved, they are errors like any other. */
  get expiredOn(): number[] {
    return this.saved === undefined ? [] : (this.config.resetOn ?? [])
  }

  marksOf(records: Json[], reply: Reply): (Mark | undefined)[] | undefined {
    const { field } = this.config
    if (field === undefined) return undefined
    return records.map((record) => {
      const value = reply.pick(record, field)
      return value == null || value === '' || isZeroDate(value) ? undefined : this.marks.read(value)
    })
  }

  noteLoaded(marks: (Mark | undefined)[]): void {
    for (const mark of marks) if (mark && (!this.highest || compareMarks(mark, this.highest) > 0)) this.highest = mark
    this.seen = { ...this.seen, highest: this.highest?.value ?? null, records: true }
  }

  tokenIn(reply: Reply): Json | undefined {
    const token = this.config.token === undefined ? undefined : reply.select(this.config.token)
    return isBlank(token) ? undefined : token
  }

  note(seen: Seen): void {
    this.seen = { ...this.seen, ...seen }
  }

  /** Undefined to keep the saved one. */
  async next(start: Date, since: Json): Promise<Json | undefined> {
    const { config, marks, saved, highest, seen } = this
    if (config.token !== undefined) return seen.token
    // A record may have slipped past unseen, and only reading from the same place again will find it.
    if (seen.hasGap) return undefined
    const next =
      config.field === undefined
        ? await marks.positionAt(start, config.sinceFormat === undefined ? since : '')
        : highest && (await marks.notAfter(highest, start))
    const goesBack = next != null && saved != null && compareMarks(marks.read(next), marks.read(saved)) <= 0
    return goesBack ? undefined : next
  }
}
