// The query, headers and body of one request, to which a requester, its routers, cursor and paginator all add.
import { isScalar as isYamlScalar, parseDocument, visit } from 'yaml'
import { isObject, type Json, type JsonObject } from '../../json/value'
import { isCredentialName } from '../credential-names'
import { unlessEmpty } from '../origins'
import { slot } from '../templates'
import { native } from './jinja/text'
import { call, constant, type Value } from './jinja/value'
import { bodyTemplate, fieldTemplate, typedTemplate } from './jinja/write'
import type { Part } from './part'
import { at, type Scope } from './scope'

export type Fields = Record<string, string | string[] | undefined>

const PLACES = { request_parameter: 'query', header: 'headers', body_data: 'form', body_json: 'json' } as const

/** Airbyte's builder leaves an option that was not filled in with no name. */
export const isNamed = (option: Part) => (option.get('field_path') ?? option.get('field_name')) !== undefined

/** Where a RequestOption puts its value. */
export function targetOf(option: Part, scope: Scope) {
  const into = option.need('inject_into')
  if (!Object.hasOwn(PLACES, into.text)) into.refuse(`A value cannot be put into "${into.text}".`)
  const keys = (option.get('field_path')?.items ?? [option.need('field_name')]).map((key) => scope.text(key))
  return { place: PLACES[into.text as keyof typeof PLACES], keys, name: keys.join('.') }
}

export class Request {
  readonly query: Fields = Object.create(null)
  readonly headers: Fields = Object.create(null)
  private readonly form: Fields = Object.create(null)
  private json: Json = {}
  private body?: string

  constructor(private readonly scope: Scope) {}

  /** Adds what a requester says, in any of the forms that manifests have had. */
  read(requester: Part, scope: Scope): void {
    const option = (key: string) => requester.get(key) ?? requester.get('request_options_provider')?.get(key)
    const typed = requester.get('request_body')
    const isJson = /Json|GraphQL/.test(typed?.type() ?? '')
    const [json, data] = [
      option('request_body_json') ?? (isJson ? typed?.need('value') : undefined),
      option('request_body_data') ?? (isJson ? undefined : typed?.need('value')),
    ]
    this.readFields(this.query, option('request_parameters'), scope)
    this.readFields(this.headers, option('request_headers'), scope)
    if (data?.isMap) this.readFields(this.form, data, scope)
    else if (data) this.body = at(data, () => bodyTemplate(scope.value(data)))
    if (json) this.json = at(json, () => (json.isMap ? jsonOf(json, scope) : jsonInText(json, scope)) ?? {})
  }

  inject(option: Part | undefined, value: Value): void {
    if (!option || !isNamed(option)) return
    const { place, keys, name } = targetOf(option, this.scope)
    if (place !== 'json') this[place][name] = fieldTemplate(value)
    else if (isObject(this.json)) this.json = withField(this.json, keys, typedTemplate(value))
    else option.refuse('A field cannot be added to a body that is one template.')
  }

  keys(method = 'GET') {
    const json = isObject(this.json) ? unlessEmpty(this.json) : this.json
    const [query, headers, form] = [this.query, this.headers, this.form].map((fields) => unlessEmpty({ ...fields }))
    const usual = (json ?? form ?? this.body) === undefined ? 'GET' : 'POST'
    return { method: method === usual ? undefined : method, query, headers, json, form, body: this.body }
  }

  private readFields(fields: Fields, given: Part | undefined, scope: Scope): void {
    if (!given) return
    if (!given.isMap) given.refuse('Parameters and headers must be a map, and these are one template.')
    for (const [key, part] of given.entries) {
      const name = scope.text(part, key)
      const value = scope.value(part)
      const written = typeof value.constant === 'string' && isCredentialName(name) && value.constant.length >= 8
      fields[name] = written
        ? slot(`secrets.${scope.shared.credentials.keep(name, String(value.constant))}`)
        : at(part, () => fieldTemplate(value))
    }
  }
}

function withField(object: JsonObject, [key = '', ...rest]: string[], value: Json): JsonObject {
  const inner = object[key]
  return { ...object, [key]: rest.length === 0 ? value : withField(isObject(inner) ? inner : {}, rest, value) }
}

export function jsonOf(part: Part, scope: Scope): Json | undefined {
  if (Array.isArray(part.value)) return part.items.map((item) => jsonOf(item, scope) ?? null)
  if (!part.isMap) return leafOf(scope.value(part))
  const entries = part.entries.map(([key, field]) => [scope.text(field, key), jsonOf(field, scope)])
  return Object.fromEntries(entries.filter(([, value]) => value !== undefined))
}

function leafOf(value: Value): Json | undefined {
  const read = native(value)
  return read.constant === null || read.constant === '' ? undefined : typedTemplate(read)
}

/** A body written as the text of a Python dict. As a map, its values are escaped, and a paginator can add to it. */
function jsonInText(part: Part, scope: Scope): Json {
  const slots: string[] = []
  const marked = part.text.replace(/\{\{[^{].*?\}\}/gs, (code) => `__slot${slots.push(code) - 1}__`)
  const document = parseDocument(marked.replace(/\s*\n\s*/g, ' '), { schema: 'core' })
  const isPlain = /^\s*\{/.test(marked) && !marked.includes('{%') && document.errors.length === 0
  if (!isPlain) return typedTemplate(call('json', undefined, scope.value(part)))
  visit(document, {
    Alias: () => part.refuse('This body is not a Python dict.'),
    Scalar(role, node) {
      if (!isYamlScalar(node) || typeof node.value !== 'string') return
      const text = node.value.replace(/__slot(\d+)__/g, (_, index) => slots[Number(index)] ?? '')
      const value = role === 'key' ? constant(scope.text(part, text)) : scope.read(text, part).value
      const asText = value.kind === 'text' ? value : call('string', 'text', value)
      node.value = typedTemplate(node.type === 'PLAIN' ? native(value) : asText)
    },
  })
  return document.toJS()
}
