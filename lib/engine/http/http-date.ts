import { headerOf, type ResponseHeaders } from './message'

const NOTICEABLE_SKEW_MS = 2000
const RFC_850 = /^[a-z]+, (\d\d)-([a-z]{3})-(\d\d) ([\d:]{8}) GMT$/i
const HAS_ZONE = /(?:z|gmt|utc?|[ecmp][sd]t|:\d\d(?:\.\d+)? ?[+-]\d\d:?\d\d|(?:gmt|utc)[+-].*)$/i

/** A date in any of the three forms of RFC 9110, or in ISO 8601. One with no zone is in UTC. NaN if it is no date. */
function parseDate(written: string): number {
  const text = written.replace(RFC_850, (_, day, month, year, time) => {
    const latest = new Date().getUTCFullYear() + 50
    return `${day} ${month} ${latest - ((latest - Number(year)) % 100)} ${time} GMT`
  })
  if (!/\d{4}/.test(text)) return Number.NaN
  return Date.parse(HAS_ZONE.test(text) || !text.includes(':') ? text : text + (/\dT\d/.test(text) ? 'Z' : ' GMT'))
}

/** An instant or a date on the clock of the server that sent these headers, as an instant on this machine's. */
export function onOwnClock(time: number | string, headers: ResponseHeaders): number | undefined {
  const instant = typeof time === 'number' ? time : parseDate(time)
  const skew = Date.now() - parseDate(headerOf(headers, 'date') ?? '')
  return Number.isNaN(instant) ? undefined : instant + (Math.abs(skew) > NOTICEABLE_SKEW_MS ? skew : 0)
}
