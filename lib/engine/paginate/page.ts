import type { PaginateOf } from '../../model/schema/paginate'
import type { Paginator } from './paginator'
import { asCount, describeReading } from './read'
import type { Settled } from './settle'

export function byPage({ start, step, end, size, totalPages }: Settled<PaginateOf<'page'>>): Paginator {
  return {
    first: { value: start },
    async after({ position, reply, count, total, received, hasMore, read }) {
      const number = position.value as number
      const pages = totalPages === undefined ? undefined : (asCount(await read(totalPages)) ?? position.pages)
      if (totalPages !== undefined && pages === undefined && number === start && count > 0) {
        const cause = `The response has no page count at ${describeReading(totalPages)}.`
        throw reply.failure('paging', cause, 'Correct "totalPages", or remove it to stop at the first empty page.')
      }
      // A count of pages is a count from page 0 or 1, even for a walk that starts further on.
      const counted = pages === undefined ? Infinity : Math.min(start, 1) + (pages - 1) * step
      const last = Math.min(end ?? Infinity, counted)
      if (number + step > counted) return { end: `page ${number} was the last of ${pages}`, byChoice: start > 1 }
      if (number + step > last) return { end: `page ${number} is the "end"`, byChoice: true }
      const isOpen = last === Infinity && !hasMore
      if (isOpen && count === 0) return { end: `page ${number} was empty`, byChoice: start > 1 }
      // A total may be capped or stale, so it ends the walk only together with a short page.
      const likelyEnd = isOpen && received === total ? `all ${total} records were read` : undefined
      if (likelyEnd && count < (size ?? 0)) return { end: likelyEnd }
      const likelyLast =
        last === Infinity && total !== undefined && total >= received
          ? number + Math.ceil((total - received) / count) * step
          : last
      const next = number + step
      return {
        next: { value: next, pages },
        guess: (n) => (next + n * step <= likelyLast ? { value: next + n * step } : undefined),
        endKnown: Number.isFinite(likelyLast),
        promised: counted < Infinity,
        likelyEnd,
      }
    },
  }
}
