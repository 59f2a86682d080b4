import { select } from '../../engine/select/select'
import { parseJson } from '../../json/parse'
import type { Json } from '../../json/value'
import type { Format } from '../../model/schema/format'
import type { Parsed, ResponseText } from './parsed'

type Parser = (response: ResponseText) => Parsed | undefined

const ofJson = (value: Json): Parsed => ({
  root: { origin: 'json', value },
  readable: { select: (path) => select(value, path), pick: select },
})
const linesOf = (text: string) => text.split('\n').filter((line) => line.trim() !== '')

const PARSERS: Partial<Record<Format, () => Parser | Promise<Parser>>> = {
  json: () => (response) => ofJson(parseJson(response.text)),
  ndjson: () => (response) => ofJson(linesOf(response.text).map((line) => parseJson(line))),
  xml: async () => (await import('./xml')).parseXmlResponse,
  html: async () => (await import('./html')).parseHtmlResponse,
  csv: async () => (await import('./csv')).parseCsvResponse,
}

/** Reads a response by the engine's own rules. Undefined if it can be shown only as text. */
export async function parseResponse(response: ResponseText): Promise<Parsed | undefined> {
  const parse = await PARSERS[response.format]?.()
  try {
    return parse?.(response)
  } catch {
    // The preview says what is wrong with it.
    return undefined
  }
}
