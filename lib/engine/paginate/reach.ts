import { MB } from '../decode/limits'
import type { Reply } from '../decode/reply'
import type { Position, Step } from './paginator'
import type { Settled } from './settle'

/** How far ahead a walk fetches. While the end is unknown, it doubles with each full page and falls after a short one. */
export class Reach {
  private pages = 0
  private longestPage = 0

  constructor(
    private readonly most: number,
    private readonly config: Partial<Settled>,
  ) {}

  /** The positions to have under way after a page of `count` records. */
  positionsAfter(step: Extract<Step, { next: Position }>, count: number, reply: Reply): Position[] {
    const { most, config } = this
    const isShort = count < this.longestPage
    this.longestPage = Math.max(this.longestPage, count)
    const guessesHold = config.type !== 'offset' || !isShort
    // With a sure end, more pages wait at the connection, so that a free place is taken before any page is read.
    const mayStopEarly = (config.stopIf ?? config.hasMore ?? config.stopOnStatus) !== undefined
    const isSure = config.type === 'page' && !mayStopEarly
    if (step.endKnown && guessesHold) this.pages = isSure ? 2 * most : most
    else if (!isShort) this.pages = Math.min(most, Math.max(1, this.pages * 2))
    else if (!guessesHold) this.pages = 1
    const guesses = Array.from({ length: this.pages - 1 }, (_, n) => step.guess?.(n + 1))
    return [step.next, ...guesses.filter((guess) => guess !== undefined)].slice(0, roomFor(reply))
  }
}

/** How many pages like this one may wait for their turn: parsed in memory, or else on disk. */
function roomFor({ content }: Reply): number {
  return Math.ceil((content.streamed ? 1016 * MB : 16 * MB) / Math.max(1, content.source.body.size))
}
