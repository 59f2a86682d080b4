// Only what Postgres reads without complaint or rounding: up to microseconds, and offsets below 16 hours.
const DATE = String.raw`(?!0000)\d{4}-(?:0[1-9]|1[0-2])-(?:0[1-9]|[12]\d|3[01])`
const TIME = String.raw`[T ](?:[01]\d|2[0-3]):[0-5]\d(?::[0-5]\d(?:\.\d{1,6}0{0,3})?)?`
const ZONE = String.raw`(?:Z| UTC| ?[+-](?:0\d|1[0-5])(?::?[0-5]\d)?)`

const WITH_ZONE = new RegExp(`^${DATE}${TIME}${ZONE}$`)
const WITHOUT_ZONE = new RegExp(`^${DATE}(?:${TIME})?$`)

const HYPHEN = 45

/** The type of an ISO 8601 date or time, if the text is one. */
export function temporalTypeOf(text: string): 'date' | 'timestamp' | 'timestamptz' | undefined {
  if (text.length < 10 || text.charCodeAt(4) !== HYPHEN) return undefined
  const type = WITH_ZONE.test(text)
    ? 'timestamptz'
    : WITHOUT_ZONE.test(text)
      ? text.length === 10
        ? 'date'
        : 'timestamp'
      : undefined
  return type && dayExists(text) ? type : undefined
}

function dayExists(text: string): boolean {
  const day = (text.charCodeAt(8) - 48) * 10 + text.charCodeAt(9) - 48
  if (day <= 28) return true
  const [year, month] = [Number(text.slice(0, 4)), Number(text.slice(5, 7))]
  // Leap years repeat every 400, and Date.UTC takes a year below 100 for one in the 1900s.
  return day <= new Date(Date.UTC(2000 + (year % 400), month, 0)).getUTCDate()
}
