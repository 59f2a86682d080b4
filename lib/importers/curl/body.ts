import { isNumeric } from '../../json/exact'
import { parseJson } from '../../json/parse'
import { isObject, type Json } from '../../json/value'
import { isCredentialName } from '../credential-names'
import { type Fields, readFields } from './address'
import type { Option } from './options'
import type { Templates } from './templates'

export interface RequestBody {
  json?: Json
  form?: Fields
  body?: string
}

const FORM_FIELDS = /^[^\s=&{<"]+=[^&]*(&[^\s=&]+=[^&]*)*&?$/
/** `"password": "…"`, `password="…"` and `<Password>…<`, in a body that is not read as data. */
const NAMED_VALUE = /((?<![\w-])([\w-]{1,60})(?:\\?["']?\s{0,9}[:=]\s{0,9}\\?["']|(?: [^<>]{0,200})?>))([^"'<\\]+)/g

/** What the data options add up to. Undefined if there are none. */
export function joinData(options: Option[], templates: Templates): string | undefined {
  const pieces = options.flatMap(({ name, value }) => {
    const isEncoded = name === 'data-urlencode' || name === 'url-query'
    if (name !== 'data-raw' && (isEncoded ? /^[^=]*@/ : /^@/).test(value)) {
      templates.note(`--${name} reads a file, which Inlet does not do.`, "Put the file's content in the call.")
      return []
    }
    if (!isEncoded) return value
    const equals = value.indexOf('=')
    return (equals > 0 ? value.slice(0, equals + 1) : '') + encodeURIComponent(value.slice(equals + 1).toWellFormed())
  })
  return pieces.length > 0 ? pieces.join(options[0]?.name === 'json' ? '' : '&') : undefined
}

export function readBody(data: string, contentType: string | undefined, templates: Templates): RequestBody {
  const json = /^\s*[[{]/.test(data) ? tryJson(data) : undefined
  if (json !== undefined) return { json: templated(json, '', templates) }
  if (FORM_FIELDS.test(data) && /urlencoded/i.test(contentType ?? 'urlencoded'))
    return { form: readFields(data, templates) }
  let body = ''
  let from = 0
  for (const { 1: lead = '', 2: name = '', 3: value = '', index } of data.matchAll(NAMED_VALUE)) {
    if (!isCredentialName(name) || value.trim() === '') continue
    body += templates.text(data.slice(from, index) + lead) + templates.secret(name, value)
    from = index + lead.length + value.length
  }
  return { body: body + templates.text(data.slice(from)) }
}

function tryJson(text: string): Json | undefined {
  try {
    return parseJson(text)
  } catch {
    return undefined
  }
}

function templated(value: Json, name: string, templates: Templates): Json {
  // In a body, a bare `key` names a field to filter or sort by far more often than it is a credential.
  if (typeof value === 'string')
    return /^key$/i.test(name) && !/^[\w-]{20,}$/.test(value) ? templates.text(value) : templates.field(name, value)
  if (isNumeric(value) && isCredentialName(name) && String(value).length > 3 && !/^key$/i.test(name))
    return templates.secret(name, String(value)).replace(/secrets\.\w+/, '$number($&)')
  if (Array.isArray(value)) return value.map((item) => templated(item, name, templates))
  if (!isObject(value)) return value
  return Object.fromEntries(Object.entries(value).map(([key, field]) => [key, templated(field, key, templates)]))
}
