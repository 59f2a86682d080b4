import { isEqual, type Json } from '../../json/value'
import type { PaginateOf } from '../../model/schema/paginate'
import type { Paginator } from './paginator'
import { describeReading, isBlank } from './read'
import { refuseIfMore } from './signs'

export function byCursor({ from }: PaginateOf<'cursor'>, initial: Json): Paginator {
  const fromRecord = typeof from === 'object' && 'lastRecord' in from
  return {
    first: { value: initial },
    async after(page) {
      if (fromRecord && page.count === 0) return { end: 'a page was empty' }
      const cursor = await page.read(from)
      if (fromRecord && isBlank(cursor)) {
        const cause = `The last record of a page has no cursor at ${describeReading(from)}.`
        throw page.reply.failure('paging', cause, 'Correct "paginate.from".')
      }
      if (cursor === undefined && page.received === page.count) refuseIfMore(page, describeReading(from))
      if (isBlank(cursor)) return { end: 'there was no next cursor' }
      if (page.count === 0 && isEqual(cursor, page.position.value)) return { end: 'an empty page kept its cursor' }
      return { next: { value: cursor } }
    },
  }
}
