import type { Json, JsonObject } from '../../json/value'
import type { Reply } from '../decode/reply'
import type { Paginator, Position } from '../paginate/paginator'
import type { Fetched, Walker } from '../paginate/walk'
import type { Sink } from '../sink'
import { type Bookmark, CannotResume, digestOfList } from './bookmark'
import type { Frame } from './frame'
import type { Output } from './lanes'
import { isPassing } from './passing'

/** One walk's bookmarks: it leaves them page by page, and picks up from one by reading that page again. */
export class Resumption {
  private pending?: Bookmark
  private repeated?: Reply
  private readonly recordsOf = new WeakMap<Reply, Json[]>()

  constructor(
    private readonly frame: Frame,
    private readonly sink: Sink | undefined,
  ) {
    this.pending = frame.resume
  }

  startOf(paginator: Paginator): Paginator {
    const { resume } = this.frame
    return resume && resume.counts.pages > 1 ? { ...paginator, first: resume.position } : paginator
  }

  /** Watches a fetch. The first of a resumed walk must bring the very records that it brought before. */
  async watch(fetching: Promise<Fetched>, walker: Walker): Promise<Fetched> {
    const { pending } = this
    this.pending = undefined
    const fetched = await fetching.catch((error) => {
      if (!pending || error.name === 'AbortError' || isPassing(error)) throw error
      throw new CannotResume('the API no longer gives the page at which it stopped')
    })
    const { reply, records } = fetched
    if (this.frame.trail) this.recordsOf.set(reply, records)
    if (!pending) return fetched
    if (digestOfList(records) !== pending.records)
      throw new CannotResume('the page at which it stopped has changed since')
    const { pages, received } = pending.counts
    walker.counts = { ...pending.counts, pages: pages - 1, received: received - records.length }
    this.repeated = reply
    return fetched
  }

  /** Whether this is the page that the earlier attempt had already loaded. */
  isRepeated(reply: Reply): boolean {
    return reply === this.repeated
  }

  bookmark(reply: Reply, position: Position, { counts }: Walker): Output | undefined {
    const { trail, tracker, scope } = this.frame
    const records = this.recordsOf.get(reply)
    if (!trail || !records?.length || !this.sink?.bookmark) return undefined
    const vars = { ...(scope.vars as JsonObject) }
    const deliver = () => {
      const seen = tracker?.seen
      this.sink?.bookmark?.(() => ({ trail, position, counts, vars, seen, records: digestOfList(records) }))
    }
    return { bytes: 0, deliver }
  }
}
