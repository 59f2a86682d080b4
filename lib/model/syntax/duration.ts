export const DAY_MS = 86_400_000

const UNITS = { ms: 1, s: 1000, m: 60_000, h: 3_600_000, d: DAY_MS, w: 7 * DAY_MS }
const SHORT = /^(\d+(?:\.\d+)?) ?(ms|s|m|h|d|w)$/
const ISO = /^P(?=.*\d)(?:(\d+)W)?(?:(\d+)D)?(?:T(?:(\d+)H)?(?:(\d+)M)?(?:(\d+(?:\.\d+)?)S)?)?$/i

/** Milliseconds in `300ms`, `5m` or `PT5M`. Months and years have no fixed length, so they are not durations. */
export function parseDuration(text: string): number {
  const short = SHORT.exec(text)
  if (short) return Number(short[1]) * UNITS[short[2] as keyof typeof UNITS]
  const iso = ISO.exec(text)
  if (!iso) throw new SyntaxError(`"${text}" is not a duration such as 300ms, 1s, 5m, 2h, 1d or PT5M`)
  const sizes = [UNITS.w, UNITS.d, UNITS.h, UNITS.m, UNITS.s]
  return sizes.reduce((sum, size, i) => sum + size * Number(iso[i + 1] ?? 0), 0)
}

export function formatDuration(milliseconds: number): string {
  if (milliseconds < UNITS.s) return `${Math.round(milliseconds)} ms`
  if (milliseconds < 2 * UNITS.m) return `${(milliseconds / UNITS.s).toFixed(1)} s`
  return `${Math.round(milliseconds / UNITS.m)} min`
}
