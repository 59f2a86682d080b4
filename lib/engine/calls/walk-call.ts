// One call's requests, and what becomes of each response.

import type { Json, JsonObject } from '../../json/value'
import { describeCall, readsRecords } from '../../model/all-calls'
import { InletError, placed } from '../../model/errors'
import { limits } from '../decode/limits'
import type { Reply } from '../decode/reply'
import { ResponseError } from '../decode/response-error'
import { holds, type Scope } from '../expression/evaluate'
import { isSuccess } from '../http/message'
import { Sightings } from '../incremental/sightings'
import { PositionExpired } from '../incremental/tracker'
import type { Position } from '../paginate/paginator'
import { createPaginator } from '../paginate/registry'
import { type Fetched, Walker } from '../paginate/walk'
import type { RowSlot } from '../rows/lineage'
import { select } from '../select/select'
import { batchesOf, inPieces } from './batches'
import { checkForEnvelope } from './envelope'
import { clearExtracted, runExtractors } from './extract'
import { type Frame, Repetitions } from './frame'
import { rawFileOf, rawRecordOf } from './keep-response'
import type { Output } from './lanes'
import type { CallPlan } from './plan'
import type { RequestPlan } from './request-plan'
import { requiringFields } from './required-fields'
import { type Part, Resumption } from './resumption'

type RunSequence = (plans: CallPlan[], frame: Frame) => Promise<void>

// How many records lie between two bookmarks. One with child calls takes far longer.
const PART = { ofParents: 8, ofRecords: 5000 }

/** Walks the pages of a call, and gives the last response. */
export async function walkCall(plan: CallPlan, frame: Frame, runSequence: RunSequence): Promise<Scope> {
  return new CallWalk(plan, await plan.requests(), frame, runSequence).run()
}

class CallWalk {
  private readonly children: Repetitions
  private readonly resumption: Resumption
  private readonly sightings?: Sightings
  private last?: Reply
  private fetches = 0
  private pages = 0
  private parents = 0

  constructor(
    private readonly plan: CallPlan,
    private readonly requests: RequestPlan,
    private readonly frame: Frame,
    private readonly runSequence: RunSequence,
  ) {
    this.children = new Repetitions(
      frame,
      plan.children.length > 0 ? plan.ofChildren : { sideBySide: false, ownVariables: [] },
      plan.setting,
    )
    const { call, children, ofChildren, setting } = plan
    // What child calls set is known only once they are all done.
    const partSize =
      ofChildren.ownVariables.length > 0 ? undefined : PART[children.length > 0 ? 'ofParents' : 'ofRecords']
    this.resumption = new Resumption(frame, setting.sink, partSize)
    const overlaps = call.paginate?.type === 'offset' && call.paginate.overlap > 0
    if (frame.tracker && call.incremental?.token === undefined && !overlaps)
      this.sightings = new Sightings(call.table?.key)
  }

  async run(): Promise<Scope> {
    const { call, locate, setting } = this.plan
    const { context, sink } = setting
    const { scope } = this.frame
    const config =
      call.paginate ?? ((call.table || call.calls) && !this.plan.pagesByHand ? undefined : { type: 'none' as const })
    const { resumption } = this
    const walker: Walker = new Walker({
      paginator: resumption.startOf(await createPaginator(config, scope)),
      config: config ?? {},
      scope,
      ahead: sink?.wantsMore || !this.plan.canRunAhead ? 0 : this.requests.connection.parts.config.concurrency,
      wantsMore: (pages) => sink?.wantsMore?.(call.table?.name, pages),
      signal: context.signal,
      fetch: (position, signal) => resumption.watch(this.fetch(position, signal), walker),
      extract: (page, position) => this.extract(page, { ...scope, page: position.value }),
      load: async (page, position) => {
        this.pages = walker.pages
        await this.load(page.reply, resumption.partsOf(page, position, walker), { ...scope, page: position.value })
        await this.emit(resumption.endOfPage())
      },
      onMoved: () => this.noteMoved(),
      onCutShort: (reason) => this.noteCutShort(reason),
    })
    const result = await this.children.lanes.complete(async () => {
      for (const visit of await this.plan.visits(scope, this.frame.parent)) await this.emit(visit)
      return walker.walk().catch((error) => Promise.reject(placed(error, locate('paginate'))))
    })
    if (this.pages === 0) clearExtracted(call.extract, scope.vars as JsonObject)
    if (sink) context.tally.addWalk(this.plan, { call: describeCall(call), table: call.table?.name, ...result })
    return { response: call.while === undefined ? null : (this.last?.forScope ?? null) }
  }

  private noteMoved(): void {
    const { call, setting } = this.plan
    const { tracker } = this.frame
    tracker?.note({ hasGap: true })
    const upshot = tracker
      ? 'The next run reads from the same position again.'
      : 'Sort by a field that does not change, or set a key.'
    setting.context.tally.warn(
      `The data of ${describeCall(call)} moved while it was read, so a record may be doubled or missing. ${upshot}`,
    )
  }

  private noteCutShort(reason: string): void {
    const { call, setting } = this.plan
    if (!this.frame.tracker || call.incremental?.token !== undefined) return
    this.frame.tracker.note({ hasGap: true })
    setting.context.tally.warn(
      `A page of ${describeCall(call)} was ignored (${reason}), so records may be missing. The next run reads from the same position again.`,
    )
  }

  private async fetch(position: Position, signal: AbortSignal): Promise<Fetched> {
    const { call, locate, setting } = this.plan
    const isFirst = this.fetches++ === 0
    const reply = await this.requests.send(this.frame.scope, position, signal, isFirst).catch((error) => {
      const isExpired = error instanceof ResponseError && this.frame.tracker?.expiredOn.includes(error.status)
      throw isExpired ? new PositionExpired(this.plan.call, error.status) : error
    })
    if (reply.isIgnored || this.requests.policy.endStatuses.includes(reply.status)) {
      // A wrong path would otherwise empty the table. A parent, though, may well have nothing below it.
      if (isFirst && !reply.isIgnored && !isSuccess(reply.status) && !this.frame.parent) {
        const fix = `Check "url" and "path". If this is how the API says that there are no records, add ignore: [${reply.status}].`
        throw reply.failure('status', 'The very first page has a status of "stopOnStatus".', fix)
      }
      if (isFirst) this.last = reply
      return { reply, records: [], nothing: `the API answered ${reply.status}` }
    }
    try {
      if (call.table && call.records === undefined && !call.table.columns)
        checkForEnvelope(reply, call.paginate !== undefined, (message) =>
          setting.context.tally.warn(`${describeCall(call)}: ${message}`),
        )
      const overlap = (call.paginate?.type === 'offset' && call.paginate.overlap) || 0
      return {
        reply,
        ...(readsRecords(call)
          ? inPieces(
              await batchesOf(reply, call.records, 2 * overlap + 1),
              overlap ? undefined : setting.sink?.recordsAtOnce,
            )
          : { records: [] }),
      }
    } catch (error) {
      throw placed(error, locate('records'))
    }
  }

  private async extract({ reply, records }: Fetched, scope: Scope): Promise<void> {
    if (this.resumption.bookmarkIn(reply)) return
    const { call, locate, setting } = this.plan
    // The empty page that ends a walk often lacks the fields that the others have.
    const isPastTheEnd = this.pages > 0 && records.length === 0
    return runExtractors(call.extract, reply, scope, setting.context.masker, locate, isPastTheEnd)
  }

  private async load(reply: Reply, parts: AsyncIterable<Part>, scope: Scope): Promise<void> {
    const { call, locate, steps } = this.plan
    this.last = reply
    if (this.pages > (call.maxIterations ?? Infinity) && call.while === undefined) {
      const message = `This call needs more than its limit of ${call.maxIterations} pages.`
      throw new InletError({
        code: 'limit',
        message,
        fix: 'Check that its pages end, or raise the limit.',
        place: locate('maxIterations'),
      })
    }
    await this.loadParts(parts, reply, scope).catch((error) => Promise.reject(placed(error, locate())))
    if (this.sightings?.hasMoved) this.noteMoved()
    if (this.resumption.bookmarkIn(reply)?.isPageDone) return
    const token = this.frame.tracker?.tokenIn(reply)
    if (token !== undefined) await this.emit({ bytes: 0, deliver: () => this.frame.tracker?.note({ token }) })
    if (call.file && reply.response.body.size > 0)
      await this.keep(reply, scope).catch((error) => Promise.reject(placed(error, locate('file'))))
    // "while" has yet to read it.
    if (call.while === undefined) await this.emit({ bytes: 0, deliver: () => reply.response.body.discard() })
    // Children of the next page may start at once, unless variables pass between them and this call.
    if (
      call.extract ||
      steps.length > 0 ||
      !this.plan.canRunAhead ||
      (this.frame.trail && this.plan.ofChildren.ownVariables.length > 0)
    )
      await this.children.lanes.drain()
    if (steps.length > 0) await this.runSequence(steps, { scope, emit: this.frame.emit, parent: this.frame.parent })
  }

  private async loadParts(parts: AsyncIterable<Part>, reply: Reply, scope: Scope): Promise<void> {
    const { call, setting } = this.plan
    let isFirst = true
    for await (const part of parts) {
      setting.context.signal.throwIfAborted()
      if (!isFirst && setting.sink?.wantsMore?.(call.table?.name, call.table ? 0 : this.parents) === false) return
      isFirst = false
      this.sightings?.note(part.records, this.pages)
      await this.loadRecords(part, reply, scope)
      await this.emit(part.bookmark)
    }
  }

  private async loadRecords({ records: all, share }: Part, reply: Reply, outer: Scope): Promise<void> {
    const { call, table, children, setting } = this.plan
    const scope = { ...outer, response: reply.forScope }
    const scopeOf = (record: Json): Scope => (call.as ? { ...scope, record, [call.as]: record } : { ...scope, record })
    const records = await this.filter(all.includes(null) ? all.filter((record) => record !== null) : all, scopeOf)
    if (records.length === 0) return
    if (!table) setting.sink?.onRecords?.(call, records, reply.untyped)

    const { tracker, parent: parentSlot } = this.frame
    const marks = this.readMarks(records, reply)
    const batch = {
      records,
      format: requiringFields(reply, this.plan.call.table),
      scopeOf,
      bytes: share * (reply.content.streamed ? limits.batch : reply.content.source.body.size),
      parent: parentSlot,
      marks,
      positionScope: tracker?.key.scope,
    }
    const prepared = await table?.prepare(batch)
    await this.emit(prepared)
    if (tracker && marks) await this.emit({ bytes: 0, deliver: () => tracker.noteLoaded(prepared?.marks ?? marks) })
    if (children.length === 0) return
    for (const [index, slot] of (prepared?.slots ?? records.map((): RowSlot => ({}))).entries()) {
      if (!slot) continue
      if (this.parents > 0 && setting.sink?.wantsMore?.(undefined, this.parents) === false) return
      this.parents++
      const parent = records[index] as Json
      await this.children.add(
        call.as ? { parent, [call.as]: parent } : { parent },
        (frame) => this.runSequence(children, frame),
        slot,
      )
    }
  }

  private readMarks(records: Json[], reply: Reply) {
    try {
      return this.frame.tracker?.marksOf(records, reply)
    } catch (error) {
      throw placed(error, this.plan.locate('incremental', 'field'))
    }
  }

  private async filter(records: Json[], scopeOf: (record: Json) => Scope): Promise<Json[]> {
    const { call, locate } = this.plan
    if (call.filter === undefined) return records
    const kept: Json[] = []
    try {
      for (const record of records) if (await holds(call.filter, scopeOf(record))) kept.push(record)
    } catch (error) {
      throw placed(error, locate('filter'))
    }
    return kept
  }

  private async keep(reply: Reply, scope: Scope): Promise<void> {
    const { call, fileTable, setting } = this.plan
    const file = await rawFileOf(call, reply, scope, setting.context.masker)
    const bytes = file.body.size
    if (!fileTable) return this.emit({ bytes, deliver: () => setting.sink?.keepFile?.(file) })
    const format = { pick: select, untyped: false }
    await this.emit(
      await fileTable.prepare({
        records: [rawRecordOf(file, reply)],
        format,
        scopeOf: (record) => ({ ...scope, record }),
        bytes,
        parent: this.frame.parent,
      }),
    )
  }

  /** Through the children's lanes, so that it keeps its place among what they emit. */
  private async emit(output: Output | undefined): Promise<void> {
    if (output) await this.children.lanes.add((emit) => emit(output))
  }
}
