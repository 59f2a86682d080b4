import { styleText } from 'node:util'

const WIDEST_CELL = 40

export function paint(
  style: 'red' | 'green' | 'yellow' | 'dim' | 'bold',
  text: string,
  stream: NodeJS.WriteStream = process.stdout,
): string {
  return stream.isTTY && stream.hasColors() ? styleText(style, text, { validateStream: false }) : text
}

/** Text from an API must not drive the terminal. */
export function printable(text: string): string {
  return text.replace(/[^\P{Cc}\n]/gu, (char) =>
    JSON.stringify(char)
      .slice(1, -1)
      .replace(/\p{Cc}/u, '\ufffd'),
  )
}

export function print(text: string): void {
  process.stdout.write(`${text}\n`)
}

export function printJson(value: unknown): void {
  print(JSON.stringify(value, null, 2))
}

export function printWarnings(warnings: string[]): void {
  for (const warning of warnings)
    process.stderr.write(`${paint('yellow', 'Warning:', process.stderr)} ${printable(warning)}\n`)
}

/** Columns of text under one or more header lines. With `clip`, long cells are cut short. */
export function formatTable(headers: string[][], rows: (string | null)[][], clip: boolean): string {
  const shown = [...headers, ...rows].map((row) =>
    row.map((cell) => {
      const text = printable(cell ?? '').replaceAll('\n', '\\n')
      return clip && text.length > WIDEST_CELL ? `${text.slice(0, WIDEST_CELL - 1).toWellFormed()}…` : text
    }),
  )
  const widths = (shown[0] ?? []).map((_, index) =>
    shown.reduce((widest, row) => Math.max(widest, Math.min(row[index]?.length ?? 0, 2 * WIDEST_CELL)), 0),
  )
  const lines = shown.map((row) =>
    row
      .map((cell, index) => cell.padEnd(widths[index] ?? 0))
      .join('  ')
      .trimEnd(),
  )
  const head = lines.slice(0, headers.length).map((line, index) => paint(index === 0 ? 'bold' : 'dim', line))
  return [
    ...head,
    paint('dim', widths.map((width) => '─'.repeat(width)).join('  ')),
    ...lines.slice(headers.length),
  ].join('\n')
}
