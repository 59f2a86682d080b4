// Where a response has its records, and how it is read.
import { pointerOf } from '../../model/syntax/path'
import { member, subscript } from './jinja/access'
import { call, constant, named, type Value } from './jinja/value'
import type { Part } from './part'
import type { Scope } from './scope'

const BODY = named('response.body', { kind: 'object' })

export const pointerIn = (keys: Part[], scope: Scope) => pointerOf(keys.map((key) => scope.text(key)))

/** A field by a path of Airbyte's, in which a number is a place in a list. */
export function follow(owner: Value, keys: string[]): Value {
  return keys.reduce(
    (value, key) => (/^\d+$/.test(key) ? subscript(value, constant(Number(key))) : member(value, key)),
    owner,
  )
}

const header = (name: string): Value => ({
  ...call('header', 'text', constant(name.toLowerCase())),
  gap: 'unset',
  path: { root: 'headers', keys: [name] },
})

/** The names by which a template reads a response. A paginator gets the Link header already parsed. */
export function responseNames(parsesLink: boolean): Record<string, Value> {
  const link = (rel: string): Value => ({
    ...call('link', 'object', constant(rel)),
    gap: 'missing',
    path: { root: 'link', keys: [rel] },
  })
  const links: Value = { code: "$header('link')", fields: link }
  return {
    response: BODY,
    headers: { code: '', fields: (name) => (parsesLink && name === 'link' ? links : header(name)) },
  }
}

export function recordsOf(retriever: Part, scope: Scope) {
  const selector = retriever.need('record_selector').only('RecordSelector')
  const extractor = selector.need('extractor').only('DpathExtractor')
  extractor.get('record_expander')?.refuse('RecordExpander has no equal in Inlet.')
  const keys = extractor.list('field_path').map((key) => scope.text(key))
  const glob = keys.find((key) => key !== '*' && /[*?[]/.test(key))
  if (glob) extractor.refuse(`The pattern "${glob}" in a field_path has no equal in Inlet.`)
  const format = formatOf(retriever.get('decoder') ?? extractor.get('decoder'))
  // Airbyte takes a missing path, or an empty object, as no records.
  const records = { path: pointerOf(keys) || '/', optional: true }
  const page = keys.reduce<Value>(
    (owner, key) => (key === '*' ? { code: `${owner.code}.*`, gap: 'missing' } : follow(owner, [key])),
    BODY,
  )
  return { keys: { ...format, records }, page: { ...page, kind: 'list' } as Value }
}

function formatOf(decoder: Part | undefined): object {
  switch (decoder?.type('JsonDecoder')) {
    case undefined:
    case 'JsonDecoder':
    case 'JsonParser':
    case 'GzipJsonDecoder':
      return {}
    case 'JsonlDecoder':
    case 'JsonLineParser':
      return { format: 'ndjson' }
    case 'XmlDecoder':
      return { format: 'xml' }
    case 'CsvDecoder':
    case 'CsvParser': {
      const nulls = decoder
        .get('set_values_to_none')
        ?.items.map(({ text }) => text)
        .filter(Boolean)
      const delimiter = decoder.get('delimiter')?.text.replace('\\t', '\t') ?? ','
      return { format: 'csv', charset: decoder.get('encoding')?.text.replace(/-sig$/, ''), csv: { delimiter, nulls } }
    }
    case 'GzipDecoder':
    case 'GzipParser':
    case 'ZipfileDecoder':
    case 'CompositeRawDecoder':
      return formatOf(decoder.get('decoder') ?? decoder.get('parser') ?? decoder.get('inner_parser'))
    default:
      return (decoder as Part).refuseType()
  }
}
