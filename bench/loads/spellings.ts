// The same records in each format of response.
import Papa from 'papaparse'
import { stringifyJson, textOf } from '../../lib/json/stringify'
import { isObject, type Json, type JsonObject } from '../../lib/json/value'

function cellsOf(record: JsonObject, prefix = ''): [name: string, text: string][] {
  return Object.entries(record).flatMap(([name, value]) =>
    isObject(value) ? cellsOf(value, `${prefix}${name}_`) : [[prefix + name, value === null ? '' : textOf(value)]],
  )
}

function elementsOf(value: Json): string {
  if (!isObject(value)) return textOf(value).replaceAll('&', '&amp;').replaceAll('<', '&lt;')
  const elements = Object.entries(value).map(([name, field]) =>
    field === null ? `<${name}/>` : `<${name}>${elementsOf(field)}</${name}>`,
  )
  return elements.join('')
}

function tableOf(records: JsonObject[]): string {
  const rows = records.map((record) => cellsOf(record))
  const line = (tag: string, texts: string[]) =>
    `<tr>${texts.map((text) => `<${tag}>${elementsOf(text)}</${tag}>`).join('')}</tr>\n`
  const head = line('th', rows[0]?.map(([name]) => name) ?? [])
  const body = rows.map((cells) =>
    line(
      'td',
      cells.map(([, text]) => text),
    ),
  )
  return `<!doctype html><html><body><table>${head}${body.join('')}</table></body></html>`
}

export const SPELLINGS = {
  json: (records, more) => stringifyJson({ data: records, ...more }),
  ndjson: (records) => records.map((record) => `${stringifyJson(record)}\n`).join(''),
  csv: (records) => Papa.unparse(records.map((record) => Object.fromEntries(cellsOf(record)))),
  xml: (records) => `<data>${records.map((record) => `<item>${elementsOf(record)}</item>`).join('\n')}</data>`,
  html: tableOf,
} satisfies Record<string, (records: JsonObject[], more: JsonObject) => string>
