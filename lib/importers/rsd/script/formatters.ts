// Value formatters and tests: what each gives for known text, and the expression that stands for it otherwise.
import Decimal from 'decimal.js'

export interface Formatter {
  /** How many values it takes, the piped one included. */
  arity: number
  /** Undefined if these values are best left to the run. */
  fold?(...values: string[]): string | boolean | undefined
  write(...codes: string[]): string
  /** It gives true or false. */
  isTest?: boolean
  /** It reads its values as numbers where they are. */
  isNumeric?: boolean
}

export const isNumber = (text: string) => /^-?(?:0|[1-9]\d{0,17})(?:\.\d{1,17})?$/.test(text)

function arithmetic(sign: string, method: 'plus' | 'minus' | 'times' | 'dividedBy' | 'modulo'): Formatter {
  return {
    arity: 2,
    isNumeric: true,
    fold(a, b) {
      const result = isNumber(a || '0') && isNumber(b) ? new Decimal(a || 0)[method](b) : undefined
      return result?.isFinite() ? result.toFixed() : undefined
    },
    write: (a, b) => `(${a} ${sign} ${b})`,
  }
}

const ordering = (sign: '<' | '>' | '<=' | '>=', holds: (order: number) => boolean): Formatter => ({
  arity: 2,
  isTest: true,
  isNumeric: true,
  fold: (a, b) => (isNumber(a) && isNumber(b) ? holds(new Decimal(a).comparedTo(b)) : undefined),
  write: (a, b) => (isNumber(a) || isNumber(b) ? `(${a} ${sign} ${b})` : `($compare(${a}, ${b}) ${sign} 0)`),
})

const ofText = (name: string, fold?: (text: string) => string): Formatter => ({
  arity: 1,
  fold,
  write: (text) => `$${name}(${text})`,
})

const test = (arity: number, fold: Formatter['fold'], write: Formatter['write']) => ({
  arity,
  fold,
  write,
  isTest: true,
})
const asText = (code: string) => (/^['"]|^\$lowercase/.test(code) ? code : `(${code} & '')`)
const replacing = (pairs: [string, string][]): Formatter => ({
  arity: 1,
  fold: (text) => pairs.reduce((result, [old, by]) => result.replaceAll(old, by), text),
  write: (code) =>
    pairs.reduce((result, [old, by]) => `$replace(${result}, ${JSON.stringify(old)}, ${JSON.stringify(by)})`, code),
})

export const FORMATTERS = {
  add: arithmetic('+', 'plus'),
  subtract: arithmetic('-', 'minus'),
  multiply: arithmetic('*', 'times'),
  divide: arithmetic('/', 'dividedBy'),
  modulus: arithmetic('%', 'modulo'),
  abs: ofText('abs'),
  floor: ofText('floor'),
  ceiling: ofText('ceil'),
  tolower: ofText('lowercase', (text) => text.toLowerCase()),
  /** For comparing: a flag or a missing value is text too. */
  folded: { arity: 1, fold: (text) => text.toLowerCase(), write: (value) => `$lowercase(${value} & '')` },
  toupper: ofText('uppercase', (text) => text.toUpperCase()),
  getlength: ofText('length', (text) => String(text.length)),
  urlencode: ofText('encodeUrlComponent', (text) => encodeURIComponent(text.toWellFormed())),
  urldecode: ofText('decodeUrlComponent'),
  base64encode: ofText('base64encode', (text) => Buffer.from(text).toString('base64')),
  base64decode: ofText('base64decode'),
  jsonescape: replacing([
    ['\\', '\\\\'],
    ['"', '\\"'],
    ['\n', '\\n'],
    ['\r', '\\r'],
    ['\t', '\\t'],
  ]),
  xmlencode: replacing([
    ['&', '&amp;'],
    ['<', '&lt;'],
    ['>', '&gt;'],
    ['"', '&quot;'],
  ]),
  // JSONata's own $trim also squeezes the spaces inside.
  trim: { arity: 1, fold: (text) => text.trim(), write: (text) => `$replaceAll(${text}, "^\\\\s+|\\\\s+$", '')` },
  replace: {
    arity: 3,
    fold: (text, old, by) => (old && text.length * by.length < 1e6 ? text.split(old).join(by) : undefined),
    write: (text, old, by) => `$replace(${text}, ${old}, ${by})`,
  },
  regexreplace: { arity: 3, write: (text, pattern, by) => `$replaceAll(${text}, ${pattern}, ${by})` },
  substring: { arity: 3, isNumeric: true, write: (...codes) => `$substring(${codes.join(', ')})` },
  split: { arity: 2, write: (text, separator) => `$split(${text}, ${separator}).$trim($)` },
  formatdate: { arity: 2, write: (time, format) => `$formatDate(${time}, ${format})` },
  parsedate: { arity: 2, write: (text, format) => `$parseDate(${text}, ${format})` },
  shiftdate: { arity: 2, write: (time, period) => `$dateAdd(${time}, ${period})` },
  lessthan: ordering('<', (order) => order < 0),
  greaterthan: ordering('>', (order) => order > 0),
  atmost: ordering('<=', (order) => order <= 0),
  atleast: ordering('>=', (order) => order >= 0),
  equals: {
    ...test(
      2,
      (a, b) => a === b,
      (a, b) => (isNumber(a) || isNumber(b) ? `(${a} = ${b})` : `(${asText(a)} = ${asText(b)})`),
    ),
    isNumeric: true,
  },
  contains: test(
    2,
    (text, part) => text.includes(part),
    (text, part) => `$contains(${asText(text)}, ${part})`,
  ),
  startswith: test(
    2,
    (text, part) => text.startsWith(part),
    (text, part) => `($substring(${asText(text)}, 0, $length(${part})) = ${part})`,
  ),
  endswith: test(
    2,
    (text, part) => text.endsWith(part),
    (text, part) => `($substring(${asText(text)}, -$length(${part})) = ${part})`,
  ),
  absent: test(1, undefined, (value) => `$isEmpty(${value})`),
  not: test(1, undefined, (value) => `$not(${value})`),
  and: test(2, undefined, (a, b) => `(${a} and ${b})`),
  or: test(2, undefined, (a, b) => `(${a} or ${b})`),
  /** Whether this is the first page, given what `page` is there. */
  first: { ...test(1, undefined, (start) => `(page = ${start})`), isNumeric: true },
} satisfies Record<string, Formatter>

export type FormatterName = keyof typeof FORMATTERS

export const formatterOf = (name: string): Formatter | undefined =>
  Object.hasOwn(FORMATTERS, name) ? FORMATTERS[name as FormatterName] : undefined
