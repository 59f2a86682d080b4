// Where the header of a CSV file is.
import { unclear } from '../reader'

export interface Line {
  /** From 0. */
  number: number
  cells: string[]
  /** Its length, less the empty cells at its end. */
  extent: number
}

export const MOST_TITLE_ROWS = 20

const isFigure = (cell: string) => /^\W*\d[\d\W_TZ]*$/.test(cell)

/** A title is narrower than the header below it. Where that could also be a header above wider rows, it asks. */
export function titleLinesOf(lines: Line[], skipped: number): number {
  const top = lines.slice(0, MOST_TITLE_ROWS)
  const widest = Math.max(...top.map(({ extent }) => extent))
  const first = top.findIndex(({ extent }) => extent > 1 && extent * 2 > widest)
  // A note such as "As of,2024-01-01" can be nearly as wide as a narrow table.
  const full = top.findIndex(({ extent }) => extent === widest)
  const isNote = top[first]?.cells.some(isFigure) && !top[full]?.cells.some(isFigure)
  const index = isNote ? full : first
  const [header, above] = [lines[index], lines[index - 1]]
  if (!header || !above) return 0
  const names = header.cells.slice(0, header.extent)
  const isNames = !isFigure(names[0] ?? '') && (names.length > 2 || !names.some(isFigure))
  const isApart = header.number > above.number + 1
  const areTitles = lines.slice(0, index).every(({ extent }) => extent === 1)
  // A lone word above rows of words may as well be the header of one column.
  const standsOut =
    /\s/.test(above.cells[0]?.trim() ?? '') ||
    above.cells.length > 2 ||
    (!names.some(isFigure) && lines[index + 1]?.cells.some(isFigure))
  if (isNames && (isApart || (areTitles && standsOut))) return header.number
  throw unclear(
    `It is not clear whether the header of the CSV is on line ${skipped + (lines[0]?.number ?? 0) + 1} or on line ${skipped + header.number + 1}, which has more cells.`,
    `Say how many lines are above it, as in csv: { skipLines: ${skipped + header.number} }, or set the "delimiter".`,
  )
}

/** A row of words between the header and rows of figures may be units, or the rest of the header. */
export function checkHeaderHeight([header, second, ...rows]: Line[], skipped: number, nulls: string[] = []): void {
  if (!header || !second || rows.length < 2 || second.cells.some(isFigure)) return
  const isWord = (cell: string) =>
    /[\p{L}\p{Sc}%]/u.test(cell) && !/^\s*(n\/?a|null|none|nan)\s*$/i.test(cell) && !nulls.includes(cell)
  const misfits = second.cells.filter(
    (cell, at) => isWord(cell) && rows.every(({ cells }) => isFigure(cells[at] ?? '')),
  )
  const hasGaps = [header, second].some(({ cells }) =>
    cells.slice(0, Math.max(header.extent, second.extent)).includes(''),
  )
  if (misfits.length < (hasGaps ? 1 : 2)) return
  throw unclear(
    `Line ${skipped + second.number + 1} of the CSV has words, such as "${misfits[0]?.trim().slice(0, 40)}", where the rows below it have figures.`,
    'If it belongs to the header, set csv: { headerRows: 2 }. If it is a record, set csv: { headerRows: 1 }.',
  )
}
