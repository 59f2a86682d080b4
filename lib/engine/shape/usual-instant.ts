const [PLUS, HYPHEN, DOT, ZERO, COLON, LETTER_T, LETTER_Z] = [43, 45, 46, 48, 58, 84, 90]
const DAYS = [31, 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31]

/**
 * Whether these bytes are a time as nearly all APIs write it, `2024-01-31T09:30:00.123Z` or with `+01:00`. It saves making
 * a string for `temporalTypeOf`, which decides all else.
 */
export function isUsualInstant(bytes: Uint8Array, start: number, end: number): boolean {
  if (end - start < 20) return false
  const month = pairAt(bytes, start + 5)
  const day = pairAt(bytes, start + 8)
  const isDate =
    pairAt(bytes, start) >= 10 &&
    pairAt(bytes, start + 2) >= 0 &&
    bytes[start + 4] === HYPHEN &&
    month >= 1 &&
    month <= 12 &&
    bytes[start + 7] === HYPHEN &&
    day >= 1 &&
    day <= (DAYS[month - 1] as number)
  if (!isDate || bytes[start + 10] !== LETTER_T || !isClock(bytes, start + 11, 23) || !isSixtieths(bytes, start + 16))
    return false
  let at = start + 19
  if (bytes[at] === DOT && isDigit(bytes[at + 1])) for (at++; at < start + 26 && isDigit(bytes[at]); ) at++
  if (bytes[at] === LETTER_Z) return at + 1 === end
  return at + 6 === end && (bytes[at] === PLUS || bytes[at] === HYPHEN) && isClock(bytes, at + 1, 15)
}

function isDigit(byte = 0): boolean {
  return byte >= ZERO && byte < ZERO + 10
}

/** Two digits as a number, or -1. */
function pairAt(bytes: Uint8Array, at: number): number {
  const tens = bytes[at] as number
  const ones = bytes[at + 1] as number
  return isDigit(tens) && isDigit(ones) ? (tens - ZERO) * 10 + ones - ZERO : -1
}

function isClock(bytes: Uint8Array, at: number, mostHours: number): boolean {
  const hours = pairAt(bytes, at)
  return hours >= 0 && hours <= mostHours && isSixtieths(bytes, at + 2)
}

function isSixtieths(bytes: Uint8Array, colon: number): boolean {
  const count = pairAt(bytes, colon + 1)
  return bytes[colon] === COLON && count >= 0 && count < 60
}
