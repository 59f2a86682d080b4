// The request that a call's settings describe.
import { isCredentialInBody, isCredentialName } from '../credential-names'
import { isCredentialHeader } from '../curl/headers'
import type { Report } from '../report'
import type { Info } from './info'
import { BY_HAND, tooMuch } from './refusals'
import type { Budget } from './script/items'
import { casesOf, choose } from './script/logic'
import { pairsOf, type Step } from './script/steps'
import { argsOf, has, isLeaf, join, Marks, partsOf, sizeOf, type Term } from './script/terms'

/**
 * Kept flat, so that two can be compared part by part. The keys are `origin`, `path`, `method`, `body`, `user`, `password`,
 * `header 0 NAME`, `query N NAME` for the Nth such name in the URI, and `param N NAME` for one from `paramname`.
 */
export type Request = Map<string, Term>

const MOST_BRANCHES = 10
const CREDENTIAL_FIELD =
  /("([\w-]{1,60})"\s*:\s*")([^"\\\0]+)(?=")|((?:^|&)([\w-]{1,60})=)([^&\0]+)(?=&|$)|(<(?:\w{1,30}:)?([\w-]{1,60})(?: [^<>]{0,300})?>)([^<\0]+)(?=<)/g

export function entriesOf(request: Request, kind: 'header' | 'query' | 'param'): [key: string, name: string, Term][] {
  return [...request].flatMap(([key, term]) =>
    key.startsWith(`${kind} `) ? [[key, key.replace(/^\w+ \d+ /, ''), term]] : [],
  )
}

export function mergeRequests(a: Request, b: Request, merge: (a: Term, b: Term) => Term): Request {
  return new Map(
    [...new Set([...b.keys(), ...a.keys()])].map((key) => [key, merge(a.get(key) ?? null, b.get(key) ?? null)]),
  )
}

/** Whether a term chooses between pieces of a URL or a body, and not only between values. */
export const shapes = (term: Term, punctuation: RegExp) =>
  argsOf(term, 'choice')
    ?.slice(1)
    .some((branch) => has(branch, (each) => typeof each === 'string' && punctuation.test(each))) ?? false

/** With `{name}` filled in. A script that sets none reads the connection's. */
export function uriOf({ settings }: Step, info: Info): Term {
  const fill = (term: Term): Term => {
    const choice = argsOf(term, 'choice')
    if (choice) return choose(choice[0], fill(choice[1]), fill(choice[2]))
    if (typeof term !== 'string') return argsOf(term, 'join') ? join(...partsOf(term).map(fill)) : term
    return join(...term.split(/\{(\w[\w.-]*)\}/).map((part, at) => (at % 2 ? named(part) : part)))
  }
  function named(name: string): Term {
    const declared = info.inputs.get(name.toLowerCase()) ?? info.columnsByName.get(name.toLowerCase())
    return (
      settings.get(name.toLowerCase())?.term ??
      (declared ? { op: 'input', name: declared.name } : { op: 'option', name })
    )
  }
  return fill(settings.get('uri')?.term ?? { op: 'option', name: 'uri' })
}

export function requestOf(step: Step, info: Info, report: Report, budget: Budget): Request {
  const { settings } = step
  const request = splitUri(uriOf(step, info), budget)
  const setting = (name: string) => settings.get(name)?.term ?? null
  for (const [kind, names, values] of [
    ['param', 'paramname', 'paramvalue'],
    ['header', 'header:name', 'header:value'],
  ] as const) {
    for (const [{ term, place }, value] of pairsOf(settings, names, values)) {
      for (const [when, name] of casesOf(term)) {
        if (typeof name !== 'string' && name) report.omit(place, `The name in ${names} depends on the run.`, BY_HAND)
        else if (name?.trim()) add(request, kind, name.trim(), choose(when, hidden(kind, name.trim(), value), null))
      }
    }
  }
  if (setting('contenttype') && !entriesOf(request, 'header').some(([, name]) => /^content-type$/i.test(name)))
    add(request, 'header', 'Content-Type', setting('contenttype'))
  for (const name of ['method', 'user', 'password']) if (setting(name)) request.set(name, setting(name))
  if (setting('data')) request.set('body', hiddenInBody(setting('data')))
  budget.spend([...request.values()].reduce((sum: number, term) => sum + 100 + sizeOf(term), 0))
  return request
}

function add(request: Request, kind: string, name: string, term: Term): void {
  let index = 0
  while (request.has(`${kind} ${index} ${name}`)) index++
  if (request.size > 500) throw tooMuch('A request has more than 500 parameters and headers')
  request.set(`${kind} ${index} ${name}`, term)
}

/** A credential that is written out becomes a secret. */
function hidden(kind: string, name: string, term: Term): Term {
  const choice = argsOf(term, 'choice')
  if (choice) return choose(choice[0], hidden(kind, name, choice[1]), hidden(kind, name, choice[2]))
  if (typeof term !== 'string') return term
  const value = kind === 'header' ? term.trim() : term
  const isCredential = kind === 'header' ? isCredentialHeader({ name, value }) : isCredentialName(name)
  if (!isCredential || /^(true|false|.?)$/.test(value)) return value
  const scheme = (kind === 'header' && /^(?:Bearer|Basic|Token|OAuth|ApiKey) +/i.exec(value)?.[0]) || ''
  const label = name.replace(/^x-/i, '').replace(/^authorization$/i, 'token')
  return join(scheme, { op: 'written', name: label, value: value.slice(scheme.length) })
}

function hiddenInBody(body: Term): Term {
  const choice = argsOf(body, 'choice')
  if (choice) return choose(choice[0], hiddenInBody(choice[1]), hiddenInBody(choice[2]))
  const marks = new Marks()
  const text = marks.textOf(body).replace(CREDENTIAL_FIELD, (whole, ...groups: (string | undefined)[]) => {
    const [start, name = '', value = ''] = groups.slice(0, 9).filter((group) => group !== undefined)
    if (!isCredentialInBody(name)) return whole
    return start + marks.textOf({ op: 'written', name, value: start?.endsWith('=') ? decoded(value) : value })
  })
  return marks.termOf(text)
}

function decoded(text: string): string {
  return new URLSearchParams(`=${text}`).get('') ?? text
}

/** Inlet encodes each value of a query by itself. */
function unencoded(term: Term): Term {
  const choice = argsOf(term, 'choice')
  if (choice) return choose(choice[0], unencoded(choice[1]), unencoded(choice[2]))
  return argsOf(term, 'join') ? join(...partsOf(term).map(unencoded)) : (argsOf(term, 'urlencode')?.[0] ?? term)
}

function splitUri(uri: Term, budget: Budget, branches = 0): Request {
  budget.spend(200 + sizeOf(uri))
  const parts = partsOf(uri)
  const at = parts.findIndex((part) => shapes(part, /[?&]|:\/\//))
  const choice = argsOf(parts[at], 'choice')
  if (choice) {
    if (branches >= MOST_BRANCHES) throw tooMuch(`The URI is put together by more than ${MOST_BRANCHES} conditions`)
    const split = (branch: Term) => splitUri(join(...parts.with(at, branch)), budget, branches + 1)
    return mergeRequests(split(choice[1]), split(choice[2]), (a, b) => choose(choice[0], a, b))
  }
  const marks = new Marks()
  const [address = ''] = marks.textOf(uri).trim().split('#')
  const [, scheme = '', host = '', path = '', query = ''] =
    /^([^/?]*:\/\/)?([^/?]*)([^?]*)\??(.*)$/s.exec(address) ?? []
  const request: Request = new Map([['origin', marks.termOf(scheme + host.slice(host.lastIndexOf('@') + 1))]])
  if (host.includes('@')) {
    const [user = '', ...password] = host.slice(0, host.lastIndexOf('@')).split(':')
    const plain = (text: string) => marks.termOf(text, (part) => decoded(part.replaceAll('+', '%2B')))
    request.set('user', plain(user)).set('password', hidden('query', 'password', plain(password.join(':'))))
  }
  // An entry with no value, or with no fixed name, stays in the path as it is written.
  const kept = query.split('&').filter((entry) => {
    const [, name, value = ''] = /^([^=\0]+)=(.*)$/s.exec(entry) ?? []
    if (name === undefined) return entry !== ''
    add(request, 'query', decoded(name), hidden('query', decoded(name), unencoded(marks.termOf(value, decoded))))
    return false
  })
  return request.set('path', marks.termOf(kept.length > 0 ? `${path}?${kept.join('&')}` : path))
}

/** An API profile sends an input that the script does not read as the parameter in its `other:filter`. */
export function addFilters(request: Request, info: Info): string[] {
  const isSent = (name: string) =>
    [...request.values()].some((term) => has(term, (each) => isLeaf(each, 'input') && each.name === name))
  return [...info.inputs.values()].flatMap(({ name, traits }) => {
    const filter = traits.get('filter')?.trim()
    if (!filter || !/^[\w.$[\]-]+$/.test(filter) || isSent(name)) return []
    add(request, 'query', filter, { op: 'input', name })
    return name
  })
}
