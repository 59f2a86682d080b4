import type { Progress } from '../engine/reports'
import { plural } from '../model/plural'
import { formatDuration } from '../model/syntax/duration'
import { paint, printable } from './terminal'

const FRAMES = '⠋⠙⠹⠸⠼⠴⠦⠧⠇⠏'
const CLEAR_LINE = '\r\x1b[2K'
const WORTH_LOGGING_MS = 10_000

/** One line that keeps itself current on a terminal. In a log, only long waits are mentioned. */
export class ProgressLine {
  private readonly started = Date.now()
  private frame = 0
  private loggedWait?: string

  constructor(private readonly label: string) {}

  update({ phase, rows, requests, waiting }: Progress): void {
    const { stderr } = process
    const wait = waiting && `waiting until ${new Date(waiting.until).toTimeString().slice(0, 8)} (${waiting.reason})`
    if (!stderr.isTTY) {
      const isLong = waiting && Date.parse(waiting.until) - Date.now() > WORTH_LOGGING_MS
      if (isLong && wait !== this.loggedWait) stderr.write(`${this.label}: ${wait}\n`)
      this.loggedWait = wait
      return
    }
    const elapsed = Date.now() - this.started
    const pace = phase === 'publishing' ? 'publishing' : `${plural(Math.round((rows * 1000) / elapsed), 'row')}/s`
    const facts = [plural(rows, 'row'), plural(requests, 'request'), formatDuration(elapsed), wait ?? pace]
    const line = printable(`${this.label}  ${facts.join(' · ')}`).slice(0, (stderr.columns || 80) - 3)
    stderr.write(`${CLEAR_LINE}${paint('dim', FRAMES.charAt(this.frame++ % FRAMES.length), stderr)} ${line}`)
  }

  clear(): void {
    if (this.frame > 0) process.stderr.write(CLEAR_LINE)
  }
}
