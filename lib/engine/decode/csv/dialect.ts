// How a CSV file is written, told from its first lines: the separator, the line ends, and where the table starts.
import Papa from 'papaparse'
import type { CsvConfig } from '../../../model/schema/format'
import { countLines, unclear } from '../reader'
import { checkHeaderHeight, type Line, MOST_TITLE_ROWS, titleLinesOf } from './header'

export interface Dialect {
  delimiter: string
  newline: '\n' | '\r'
  quoteChar: string
  /** How many lines stand above the table. */
  skip: number
  /** Whether the header has a space after each separator, which in the rows is then no part of a value. */
  isPadded?: boolean
}

const SEPARATORS = [',', ';', '\t', '|']
const SAMPLED_ROWS = 200

export function dialectOf(start: string, isAll: boolean, config: CsvConfig): Dialect {
  const newline = /\r(?!\n)/.test(/\r+\n?|\n/.exec(start.replace(/"[^"]*"/g, ''))?.[0].slice(-2) ?? '') ? '\r' : '\n'
  const hinted = /^"?sep=(.)"?\1*\r?$/im.exec(start.split(newline, 1)[0] ?? '')?.[1]
  const skip = config.skipLines ?? (hinted ? 1 : 0)
  // With no quoting, a character that text does not have stands in.
  const base = { newline, quoteChar: config.quote === '' ? '\0' : (config.quote ?? '"'), skip } as const
  const text =
    start
      .split(newline)
      .slice(skip, isAll ? undefined : -1)
      .join(newline) || (isAll ? '' : start)
  const given = config.delimiter?.replace(/^(\\t|tab)$/, '\t') ?? hinted
  const [best, next] = (given ? [given] : SEPARATORS)
    .map((delimiter) => tryOut(text, { ...base, delimiter }))
    .sort((a, b) => b.fit - a.fit || b.width - a.width) as [Trial, Trial?]
  if (next && best.fit > 0 && best.fit === next.fit && best.width === next.width) {
    const [one, other] = [best, next].map(({ dialect }) => JSON.stringify(dialect.delimiter))
    throw unclear(
      `Line ${skip + 1} of the CSV could be split at ${one} or at ${other}.`,
      `Say which, as in csv: { delimiter: ${other} }.`,
    )
  }
  const { dialect, lines } = best
  const title = config.skipLines === undefined && config.header !== false ? titleLinesOf(lines, skip) : 0
  const table = lines.filter(({ number }) => number >= title)
  if (config.header !== false && config.headerRows === undefined) checkHeaderHeight(table, skip, config.nulls)
  // A quote counts only right after the separator, so a space that always comes between is part of it.
  const [, ...afters] = text.replace(/"[^"]*"/g, '""').split(dialect.delimiter)
  const space = !given && best.fit > 0 && afters.every((after) => after.startsWith(' ')) ? ' ' : ''
  const isPadded = best.fit > 0 && table[0]?.cells.slice(1).every((cell) => cell.startsWith(' '))
  return { ...dialect, isPadded, delimiter: dialect.delimiter + space, skip: skip + title }
}

interface Trial {
  dialect: Dialect
  lines: Line[]
  /** The number of cells that most lines have, and the share of lines that have it. */
  width: number
  fit: number
}

/** The library's own guess is misled by titles and by decimal commas, so each separator is tried in turn. */
function tryOut(text: string, dialect: Dialect): Trial {
  const { data, errors } = Papa.parse<string[]>(text, { ...dialect, preview: SAMPLED_ROWS })
  let next = 0
  const lines = data
    .map((cells) => {
      const number = next
      next += 1 + countLines(cells.join(''), dialect.newline)
      return { number, cells, extent: cells.findLastIndex((cell) => cell.trim() !== '') + 1 }
    })
    .filter(({ extent }) => extent > 0)
  const counts = new Map<number, number>()
  for (const { cells } of lines) if (cells.length > 1) counts.set(cells.length, (counts.get(cells.length) ?? 0) + 1)
  const [width = 1, count = 0] = [...counts].sort((a, b) => b[1] - a[1] || b[0] - a[0])[0] ?? []
  // A separator that is only in some values, and in no header, separates nothing.
  const header = lines.slice(0, MOST_TITLE_ROWS).findIndex(({ cells }) => cells.length > 1)
  const below = lines.slice(header)
  const splits =
    header === 0 || (header > 0 && below.filter(({ cells }) => cells.length > 1).length * 2 > below.length + 1)
  const isSound = errors.every(({ code }) => code !== 'InvalidQuotes')
  const fit = splits ? (count + (header === 0 ? 0.5 : 0)) / lines.length / (isSound ? 1 : 100) : 0
  return { dialect, lines, width: splits ? width : 1, fit }
}
