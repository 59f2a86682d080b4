// Reads a cURL command, or the simplest one: a bare URL. It runs in the browser too.

import { InletError } from '../../model/errors'
import { FoundSecrets } from '../found-secrets'
import { nameOfHost, nameOfPath, nameOfQuery } from '../names'
import { type Auth, type Fields, plainAddress, readAddress, readFields, SCHEME } from './address'
import { joinData, type RequestBody, readBody } from './body'
import { COMMAND, isCurlCommand } from './command'
import { type Given, proxyOf, takeAuth } from './connection'
import { collectHeaders, templateOfHeader } from './headers'
import { type Option, readOptions } from './options'
import { splitWords } from './shell'
import { type Note, Templates } from './templates'

const MOST_CHARACTERS = 1_000_000

export interface EndpointCall extends RequestBody {
  sync: string
  method?: string
  path: string
  query: Fields
  contentType?: string
}

/** A first source, read off one request. */
export interface Endpoint extends EndpointCall {
  name: string
  baseUrl: string
  auth?: Auth
  headers?: Record<string, string>
  tls?: { insecure: true }
  proxy?: Auth | string
  secrets: Record<string, string>
  findings: Note[]
}

export function readEndpoint(pasted: string): Endpoint {
  if (pasted.length > MOST_CHARACTERS)
    throw new InletError({ code: 'limit', message: 'The command is longer than 1 MB.', fix: 'Shorten its body.' })
  const text = pasted.replace(/\r\n?/g, '\n').trim()
  const templates = new Templates(new FoundSecrets(), text)
  const options = isCurlCommand(text)
    ? optionsOf(text, templates)
    : [{ name: 'url', value: text.replace(/^["'<](.*)["'>]$/, '$1') }]
  const all = (pattern: RegExp) => options.filter(({ name }) => pattern.test(name))
  const given: Given = (name) => options.findLast((option) => option.name === name)?.value

  const addresses = all(/^url$/).map(({ value }) =>
    plainAddress(value.trim(), given('globoff') === undefined, templates),
  )
  const { url, baseUrl, path } = readAddress(
    addresses.find((each) => SCHEME.test(each)) ?? addresses[0] ?? '',
    templates,
  )
  if (addresses.length > 1)
    templates.note(
      'The command has several URLs or stray words, and only one URL was read.',
      'Check its quotes, or add a sync for each URL.',
    )

  const dataOptions = all(/^(data|json)/)
  const data = joinData(dataOptions, templates)
  const isInQuery = given('get') !== undefined
  const search = [url.search.slice(1), isInQuery && data, joinData(all(/^url-query$/), templates)]
  const query = readFields(search.filter(Boolean).join('&'), templates)

  const headers = collectHeaders(options, templates)
  if (given('json') !== undefined && !headers.has('accept'))
    headers.set('accept', { name: 'Accept', value: 'application/json' })
  const auth = takeAuth(given, url, headers, query, templates)
  const body = data && !isInQuery ? readBody(data, headers.get('content-type')?.value, templates) : undefined
  const contentType = body && headers.get('content-type')?.value
  if (body) headers.delete('content-type')
  const isImplied =
    contentType === (body?.form ? 'application/x-www-form-urlencoded' : body?.json ? 'application/json' : '')

  const sends = (dataOptions.length > 0 && !isInQuery) || given('form') !== undefined
  const method = given('request')?.toUpperCase() ?? (sends ? 'POST' : 'GET')
  if (given('head') !== undefined)
    templates.note('--head asks for no body, so the call is a GET.', 'Check that this is the request you meant.', false)
  if (/^(PUT|PATCH|DELETE)$/.test(method))
    templates.note(
      `A ${method} usually changes data, and every run would send it.`,
      'Check that this is the request you meant.',
      false,
    )
  return {
    name: templates.hasVariable(url.hostname) ? 'source' : nameOfHost(url.hostname),
    baseUrl,
    auth,
    headers:
      headers.size > 0
        ? Object.fromEntries([...headers.values()].map((each) => [each.name, templateOfHeader(each, templates)]))
        : undefined,
    tls: given('insecure') === undefined ? undefined : { insecure: true },
    proxy: proxyOf(given, templates),
    sync:
      nameOfQuery(body?.json) ??
      nameOfPath(
        path
          .split('/')
          .filter((segment) => !templates.hasVariable(segment))
          .join('/'),
      ),
    method: method === 'GET' && !body ? undefined : method,
    path: templates.text(path),
    query,
    contentType: contentType && !isImplied ? templates.text(contentType) : undefined,
    ...body,
    secrets: templates.found.values,
    findings: templates.notes,
  }
}

function optionsOf(text: string, templates: Templates): Option[] {
  const { index = 0, 0: prompt = '' } = COMMAND.exec(text) ?? {}
  const { words, rest } = splitWords(text.slice(index + prompt.length), templates.standIn)
  if (/(^|[\s;&])curl(\.exe)?\s/.test(rest))
    templates.note('There are several commands, and only the first was read.', 'Add a sync for each of the others.')
  else if (/^\n\s*(--?\w|["']|https?:)/.test(rest))
    templates.note('The command ends before the text does.', 'End each of its lines but the last with a backslash.')
  const { carried, lost } = readOptions(words.slice(1))
  for (const name of lost) {
    const option = name.length > 1 ? `--${name}` : `-${name}`
    if (name.startsWith('form')) {
      carried.push({ name: 'form', value: '' })
      templates.note(
        `${option} (-F) sends a multipart form, which Inlet does not do.`,
        'Send the fields as "form" or "json", if the API takes them so.',
      )
    } else if (/^(cert|key|cacert|capath|pass)$/.test(name))
      templates.note(
        `${option} is about a certificate file, which Inlet does not read.`,
        'Add the certificate under "tls".',
      )
    else templates.note(`${option} was not carried over.`, 'Check that the request works without it.')
  }
  return carried
}
