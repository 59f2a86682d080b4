// An endpoint as a call.
import { singular } from '../../engine/detect/clues'
import { columnNameOf } from '../../engine/shape/column-name'
import { isObject, type Json } from '../../json/value'
import { parentColumnOf } from '../../model/tables'
import { isCredentialInBody, isCredentialName } from '../credential-names'
import type { Finding } from '../importer'
import { identifierOf } from '../names'
import { unlessEmpty } from '../origins'
import { literal, slot } from '../templates'
import type { Endpoint } from './endpoints'
import { guessesOf } from './guesses'
import { type Parameter, PLACEHOLDER, placeholdersOf } from './operations'
import { pagingOf } from './paging'
import type { Security } from './security'

const LONGEST_SUMMARY = 120

export interface Written {
  call: Record<string, unknown>
  /** The parameters that it reads, with their defaults. */
  params: Map<string, { value?: Json; hint: string }>
  findings: Finding[]
}

/** The name of an endpoint's record, for the calls below its children. */
export const aliasOf = ({ table }: Endpoint) => identifierOf(`${singular(table)}_record`)

const firstSentence = (text = '') =>
  (text.trim().split(/(?<=\w\w\.)\s|\n\n/)[0] ?? '')
    .replace(/\s+/g, ' ')
    .replace(new RegExp(`(?<=^.{${LONGEST_SUMMARY}}).+`, 'u'), '…')

export const summaryOf = ({ part }: Endpoint) => firstSentence(part.text('summary') || part.text('description'))

export function writeCall(endpoint: Endpoint, security: Security): Written {
  const { id, method, answer, part } = endpoint
  const paging = pagingOf(endpoint)
  const params: Written['params'] = new Map()
  const sent: Record<string, Record<string, unknown>> = { query: {}, header: {}, cookie: {}, json: {}, form: {} }

  function ask(name: string, parameter?: Parameter): string {
    const value = parameter?.shape.keyword('default') ?? undefined
    const options = parameter?.shape.keyword('enum') ?? [parameter?.shape.keyword('const') ?? []].flat()
    const choices = Array.isArray(options) ? options : []
    const hint = [
      firstSentence(parameter?.description),
      choices.length > 1 && firstSentence(`One of: ${choices.join(', ')}.`),
    ]
    const key = identifierOf(columnNameOf([name]))
    const only = choices.length === 1 ? choices[0] : undefined
    params.set(key, { value: isObject(value) ? undefined : (value ?? only), hint: hint.filter(Boolean).join(' ') })
    return `params.${key}`
  }

  /** A placeholder that a parent also has is filled as it is there. */
  function fill(owner: Endpoint, index: number): string {
    const names = placeholdersOf(owner.path)
    const { parent } = owner
    if (parent && index < names.length - 1) return fill(parent.endpoint, index)
    if (parent) return [owner === endpoint ? 'parent' : aliasOf(parent.endpoint), ...parent.field.map(stepOf)].join('.')
    const name = names[index] ?? ''
    const before = owner.path.split(`/{${name}}`)[0]?.split('/').at(-1) ?? ''
    const label = /^(s?id|name|key)$/i.test(name) && /^\w/.test(before) ? `${singular(before)}_${name}` : name
    return ask(
      label,
      owner.parameters.find((each) => each.in === 'path' && each.name === name),
    )
  }

  let count = 0
  const path = endpoint.path.replace(/#.*/, '').replace(PLACEHOLDER, () => slot(fill(endpoint, count++)))
  for (const parameter of endpoint.parameters) {
    const { name, required, shape } = parameter
    const values = Object.hasOwn(sent, parameter.in) ? sent[parameter.in] : undefined
    if (!values || name === '__proto__') continue
    if (paging.filled.has(parameter)) values[name] = paging.filled.get(parameter)
    else if (!required || isGiven(parameter, security)) continue
    else if ((parameter.in === 'json' ? isCredentialInBody : isCredentialName)(name))
      values[name] = slot(`secrets.${identifierOf(columnNameOf([name]))}`)
    else {
      const param = ask(name, parameter)
      // A parameter is entered as text, which a JSON body would send in quotes.
      const isText = parameter.in !== 'json' || shape.type === undefined || shape.type === 'string'
      const isNumber = shape.type === 'integer' || shape.type === 'number'
      values[name] = slot(!isText && isNumber ? `$number(${param})` : param)
      if (!isText && !isNumber && params.get(param.slice('params.'.length))?.value === undefined)
        paging.findings.push(
          parameter.part.finding(
            'omitted',
            `${id} needs "${name}" in its body, which is no text or number.`,
            'Write its value in the call.',
          ),
        )
    }
  }

  const cookies = Object.entries(sent.cookie ?? {}).map(([name, value]) => `${literal(name)}=${value}`)
  const key = keyOf(endpoint)
  const call = {
    method: method === 'GET' ? undefined : method,
    path,
    query: unlessEmpty(sent.query ?? {}),
    headers: unlessEmpty({
      Accept: answer.accept,
      ...sent.header,
      ...(cookies.length > 0 && { Cookie: cookies.join('; ') }),
    }),
    json: endpoint.body === 'json' ? sent.json : undefined,
    form: endpoint.body === 'form' ? sent.form : undefined,
    paginate: paging.paginate,
    records: answer.records,
    table: key.length > 0 ? { name: endpoint.table, key } : endpoint.table,
  }
  const posts = part.finding(
    'warning',
    `${id} is taken for a read, and every run sends it.`,
    'Check that it changes nothing.',
  )
  return {
    call,
    params,
    findings: [
      ...endpoint.findings,
      ...(method === 'GET' ? [] : [posts]),
      ...guessesOf(endpoint, key),
      ...paging.findings,
    ],
  }
}

const stepOf = (key: string) => (identifierOf(key) === key ? key : `\`${key}\``)

/** Whether the connection or the HTTP client sends it already. */
function isGiven({ name, in: where }: Parameter, { auth, headers, query }: Security): boolean {
  if (where === 'header' && /^(accept|content-type|content-length|host)$/i.test(name)) return true
  const names = [auth?.name ?? '', ...Object.keys({ ...headers, ...query })].map((each) => each.toLowerCase())
  const isToken = auth !== undefined && auth.type !== 'apiKey' && /^(authorization|(access_)?token)$/i.test(name)
  return isToken || names.includes(name.toLowerCase())
}

/** An id may be unique only under its parent, so a child's key starts with its parent's. */
function keyOf({ identifier, parent }: Endpoint): string[] {
  const above = parent ? keyOf(parent.endpoint).map(parentColumnOf) : []
  return identifier && (!parent || above.length > 0) ? [...above, columnNameOf(identifier)] : []
}
