// Which format a response is in: what it says, checked against how it begins.
import type { Format } from '../../model/schema/format'
import { type HttpResponse, headerOf } from '../http/message'

const BY_TYPE: [RegExp, Format][] = [
  [/nd-?json|json-?l|json-seq|ldjson|stream\+json/, 'ndjson'],
  [/[/+-]json$/, 'json'],
  [/html/, 'html'],
  [/^(image|audio|video|font)\/(?!svg)|pdf$|officedocument|parquet/, 'binary'],
  [/[/+]xml$/, 'xml'],
  [/[/-](csv|tsv)$|-separated-values$/, 'csv'],
]

const BY_EXTENSION: [RegExp, Format][] = [
  [/\.(ndjson|jsonl|jsonlines)$/i, 'ndjson'],
  [/\.(geo)?json$/i, 'json'],
  [/\.(xml|rss|atom)$/i, 'xml'],
  [/\.(csv|tsv|tab|psv)$/i, 'csv'],
]

export function formatOfName(name: string): Format | undefined {
  return BY_EXTENSION.find(([pattern]) => pattern.test(name.replace(/\.(gz|gzip|zip)$/i, '')))?.[1]
}

export function fileNameOf({ headers, request }: HttpResponse): string {
  const disposition = headerOf(headers, 'content-disposition') ?? ''
  const [, quoted, bare] = /filename\*?\s*=\s*(?:"([^"]*)"|([^;\s]+))/i.exec(disposition) ?? []
  return quoted ?? bare ?? request.address.path
}

/** What a text unmistakably begins as. */
export function formatOfStart(start: string): Format | undefined {
  const text = start.trimStart()
  const hasLines = text.includes('\n') || text.includes('\r')
  if (hasLines && /^\{[^\r\n]*\}[ \t]*[\r\n]\s*\{/.test(text)) return 'ndjson'
  if (/^(\{\s*["}]|\[\s*([[{\]]|"[^"]*"\s*[,\]]|-?[\d.]+\s*(,|\]\s*$)))/.test(text)) return 'json'
  const markup = text.replace(/^(<\?[^>]*>\s*|<!--.*?-->\s*)+/s, '')
  if (/^<(!doctype html|html|head|body|h1)[\s>]/i.test(markup)) return 'html'
  return markup !== text || /^<[\w:.-]+(\s+[\w:.-]+\s*=|\s*\/?>\s*<)/.test(text) ? 'xml' : undefined
}

/** For a call that names no format. Labels are often wrong, so a plain start outranks them. */
export function detectFormat(mediaType: string, name: string, start: string): Format {
  const labelled = BY_TYPE.find(([pattern]) => pattern.test(mediaType))?.[1] ?? formatOfName(name)
  const begins = formatOfStart(start)
  if (begins === 'json' && labelled === 'ndjson' && /^\s*(\{.*\}\s*$|\{.*$|\[.*\]\s*\n\s*\[)/.test(start))
    return labelled
  // A fragment of HTML begins like XML, and so does a gateway's error page in place of JSON or CSV.
  if (begins === 'xml' && labelled !== undefined && !(labelled === 'html' && /^\s*<\?xml/.test(start))) return labelled
  return begins ?? labelled ?? 'json'
}
