import { JSON_NUMBER, type Numeric, numberFromText } from './exact'
import type { Json, JsonObject } from './value'

export const MAX_DEPTH = 500

// Every number of over 15 digits is swapped out, so a parsed number this large can only be a stand-in.
const FIRST_STAND_IN = 1e15
const SAFE_DIGITS = 15

/**
 * JSON.parse with exact numbers. Those that a double would change are swapped for stand-ins first and put back after,
 * which is several times as fast as a parser written in JavaScript. Throws SyntaxError, or RangeError past MAX_DEPTH.
 */
export function parseJson(text: string): Json {
  const fragile = findFragileNumbers(text)
  if (fragile.length === 0) return JSON.parse(text)

  const numbers: Numeric[] = []
  let swapped = ''
  let copied = 0
  for (let i = 0; i < fragile.length; i += 2) {
    const token = text.slice(fragile[i], fragile[i + 1])
    if (!JSON_NUMBER.test(token)) continue
    swapped += `${text.slice(copied, fragile[i])}1${String(numbers.length).padStart(SAFE_DIGITS, '0')}`
    copied = fragile[i + 1] as number
    numbers.push(numberFromText(token))
  }
  try {
    return restore(JSON.parse(swapped + text.slice(copied)), numbers)
  } catch {
    // The text is broken. Let the error speak of the original.
    return JSON.parse(text)
  }
}

function restore(value: Json, numbers: Numeric[]): Json {
  if (typeof value === 'number') return value >= FIRST_STAND_IN ? (numbers[value - FIRST_STAND_IN] as Numeric) : value
  if (Array.isArray(value)) {
    for (let i = 0; i < value.length; i++) value[i] = restore(value[i] as Json, numbers)
  } else if (typeof value === 'object') {
    const object = value as JsonObject
    for (const key in object) {
      const field = object[key] as Json
      if (typeof field === 'object') restore(field, numbers)
      else if (typeof field === 'number' && field >= FIRST_STAND_IN) object[key] = restore(field, numbers)
    }
  }
  return value
}

const QUOTE = 34
const PLUS = 43
const MINUS = 45
const POINT = 46
const ZERO = 48
const NINE = 57
const BACKSLASH = 92
// With bit 32 set, `[` and `]` read as `{` and `}`, and `E` as `e`.
const FOLD = 32
const OPEN = 123
const CLOSE = 125
const EXPONENT = 101

/** The start and end of each number that might not print back as written. */
function findFragileNumbers(text: string): number[] {
  const found: number[] = []
  const length = text.length
  let depth = 0
  for (let i = 0; i < length; ) {
    let code = text.charCodeAt(i++)
    if (code === QUOTE) {
      while (i < length) {
        code = text.charCodeAt(i++)
        if (code === QUOTE) break
        if (code === BACKSLASH) i++
      }
    } else if ((code >= ZERO && code <= NINE) || code === MINUS) {
      const start = i - 1
      let fraction = false
      let exponent = false
      for (; i < length; i++) {
        code = text.charCodeAt(i)
        if (code >= ZERO && code <= NINE) continue
        if (code === POINT) fraction = true
        else if ((code | FOLD) === EXPONENT || code === PLUS || code === MINUS) exponent = true
        else break
      }
      const zeroEnded = text.charCodeAt(i - 1) === ZERO && (fraction || text.charCodeAt(i - 2) === MINUS)
      const maybeTiny = fraction && i - start > 8
      if (exponent || zeroEnded || i - start > SAFE_DIGITS || (maybeTiny && hasLeadingZeros(text, start))) {
        found.push(start, i)
      }
    } else if ((code | FOLD) === OPEN) {
      if (++depth > MAX_DEPTH) throw new RangeError(`it is nested more than ${MAX_DEPTH} levels deep`)
    } else if ((code | FOLD) === CLOSE) depth--
  }
  return found
}

/** Below a millionth, a double prints with an exponent. */
function hasLeadingZeros(text: string, start: number): boolean {
  return text.startsWith('0.000000', text.charCodeAt(start) === MINUS ? start + 1 : start)
}
