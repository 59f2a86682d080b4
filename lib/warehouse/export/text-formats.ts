import { quote } from '../sql'
import type { Field } from './relation'
import type { Cells, Encoder } from './snapshot'

const NUMBERS = ['int2', 'int4', 'int8', 'numeric', 'float4', 'float8']
// A spreadsheet that expects another separator also starts a cell after a semicolon, a tab or a line break.
const FORMULA_START = /(?<=^|[;\t\r\n])(?=[ "\u00a0\u3000]*[=+\-@＝＋－＠])|^(?=[\t\r\n])/g
const MAY_HOLD_FORMULA = /^[\s"=+\-@＝＋－＠]|[;\t\r\n]/
const NEEDS_QUOTES = /[",;\t\r\n]|^\s|\s$|^(?:\\\.)?$/

const plainCell = (text: string) => (NEEDS_QUOTES.test(text) ? `"${text.replaceAll('"', '""')}"` : text)
const inertCell = (text: string) => plainCell(MAY_HOLD_FORMULA.test(text) ? text.replace(FORMULA_START, "'") : text)

/** Null is nothing and empty text is `""`, as in Postgres's own CSV. */
export function csvEncoder(fields: Field[], reader: 'spreadsheet' | 'program'): Encoder {
  const [start, end, textCell] = reader === 'spreadsheet' ? ['\ufeff', '\r\n', inertCell] : ['', '\n', plainCell]
  const isNumber = fields.map(({ type }) => NUMBERS.includes(type))
  const lineOf = (row: Cells) =>
    row.map((cell, index) => (cell === null ? '' : isNumber[index] ? cell : textCell(cell))).join(',') + end
  return {
    cells: fields.map(({ name, type }) =>
      type.startsWith('timestamp') ? `to_json(t.${quote(name)}) #>> '{}'` : `t.${quote(name)}::text`,
    ),
    async *encode(batches) {
      yield Buffer.from(start + fields.map(({ name }) => textCell(name)).join(',') + end)
      for await (const { rows } of batches) yield Buffer.from(rows.map(lineOf).join(''))
    },
  }
}

/** Postgres writes each line, so that no number passes through a double. */
export const ndjsonEncoder: Encoder = {
  cells: ['to_json(t.*)'],
  async *encode(batches) {
    // A column of type json keeps the line breaks that it was written with.
    for await (const { rows } of batches)
      yield Buffer.from(rows.map(([line]) => `${line?.replace(/[\r\n]/g, ' ')}\n`).join(''))
  },
}
