const BIGINT_MARK = '#bigint:'
const MARKED_BIGINT = new RegExp(`"${BIGINT_MARK}(\\d+)"`, 'g')

/** A JSON response in which a bigint is a bare number, with every digit. */
export function json(
  body: unknown,
  { status = 200, headers = {}, indent }: { status?: number; headers?: Record<string, string>; indent?: number } = {},
) {
  const text = JSON.stringify(body, (_, value) => (typeof value === 'bigint' ? BIGINT_MARK + value : value), indent)
  return new Response(text.replace(MARKED_BIGINT, '$1'), {
    status,
    headers: { 'content-type': 'application/json; charset=utf-8', ...headers },
  })
}

/** Thrown by a route to answer with an error status. */
export class Refusal extends Error {
  status: number

  constructor(status: number, message: string) {
    super(message)
    this.status = status
  }
}

export function wholeNumber(url: URL, name: string, { fallback, least }: { fallback: number; least: number }): number {
  const text = url.searchParams.get(name)
  if (text === null) return fallback
  if (!/^\d{1,9}$/.test(text) || Number(text) < least)
    throw new Refusal(400, `${name} must be a whole number, ${least} or more.`)
  return Number(text)
}
