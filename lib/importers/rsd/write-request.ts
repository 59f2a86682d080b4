// A request as the keys of a call and of its connection.
import { guessType } from '../../engine/http/draft'
import { from, unlessEmpty } from '../origins'
import { slot } from '../templates'
import type { Connections } from './connections'
import type { Planned } from './plan'
import { BY_HAND, refusal } from './refusals'
import { entriesOf, shapes } from './request'
import { casesOf } from './script/logic'
import { argsOf, has, hasToken, isLeaf, isSettled, join, Marks, partsOf, type Term } from './script/terms'
import type { Spot, Writer } from './writer'

/** Inlet escapes a value for where it lands, so the script's own escaping is taken off. */
const unescaped = (term: Term) =>
  argsOf(term, 'urlencode')?.[0] ?? argsOf(term, 'jsonescape')?.[0] ?? argsOf(term, 'xmlencode')?.[0] ?? term

export class RequestWriter {
  private readonly spot: Spot

  constructor(
    private readonly call: Planned,
    private readonly writer: Writer,
    private readonly connections: Connections,
  ) {
    this.spot = { step: call, moment: 'request', place: call.settings.get('uri')?.place ?? call.place }
  }

  /** `outer` is the connection of the call before or around it, which a link from there is followed on. */
  write(outer?: { connection?: string }): { connection?: string; [key: string]: unknown } {
    const { call, spot, writer } = this
    const [origin = null, path = null] = [call.request.get('origin'), call.request.get('path')]
    const method = this.method()
    const body = this.body(method)
    const isLink = isLeaf(origin, 'field') && path === '' && outer !== undefined
    const [query, headers] = [this.fields('query', isLink), this.fields('header', isLink)]
    const own = { query: from(spot.place, query.own), headers: headers.own, body }
    if (isLink) return { connection: outer.connection, method, path: writer.template(origin, spot), ...own }

    const isLocal = typeof origin === 'string' && !/^https?:\/\/./i.test(origin)
    if (isLocal && this.connections.base === undefined) {
      const message = 'The URI is not a web address. It may name the sample file that the profile was made from.'
      throw refusal(spot.place, message, 'Put the address of the API there, or give it as the base URL (--url).')
    }
    if (!isSettled(origin)) writer.report.omit(spot.place, 'The host in the URI comes from a response.', BY_HAND)
    const { url, holds } = this.connections.rebase(
      isSettled(origin) ? writer.template(origin, spot) : 'https://example.com',
    )
    const connection = this.connections.nameOf(
      { url, auth: this.auth(), headers: headers.shared, query: query.shared },
      spot.place,
    )
    return { connection, ...(isLocal ? { method } : this.path(path, holds, method)), ...own }
  }

  private method(): string | undefined {
    const method = this.call.request.get('method') ?? 'GET'
    if (typeof method === 'string') return /^\s*get\s*$/i.test(method) ? undefined : method.trim().toUpperCase()
    return void this.writer.report.omit(this.placeOf('method'), 'The HTTP method depends on the run.', BY_HAND)
  }

  private placeOf(setting: string) {
    return this.call.settings.get(setting)?.place ?? this.spot.place
  }

  private path(whole: Term, holds: string, method?: string): object {
    const { writer, spot } = this
    const marks = new Marks()
    const text = marks.textOf(whole)
    const path = marks.termOf(holds && `${text}/`.startsWith(`${holds}/`) ? text.slice(holds.length) : text)
    if (partsOf(path).some((part) => shapes(part, /[/?]/))) {
      if (hasToken(path)) writer.report.omit(spot.place, 'The path changes its shape from page to page.', BY_HAND)
      return { set: { path: slot(writer.expression(path, spot)) }, method, path: slot('$raw(vars.path)') }
    }
    // A script puts a value into its URI as it is, slashes and all, unless it says urlencode.
    const template = writer.template(path, spot, (part) => {
      const code = writer.expression(unescaped(part), spot)
      return part === unescaped(part) && !isLeaf(part, 'token') && !/[()]/.test(code) ? `$raw(${code})` : code
    })
    return { method, path: from(spot.place, template || undefined) }
  }

  /** Credentials stand on the connection, which keeps them from other origins and adds them to a next link. */
  private fields(kind: 'query' | 'header', isLink: boolean) {
    const { call, writer, spot } = this
    const followsLinks = /url|link/.test(call.paging?.config.type ?? '')
    const entries = entriesOf(call.request, kind).concat(kind === 'query' ? entriesOf(call.request, 'param') : [])
    const byName = new Map<string, typeof entries>()
    for (const entry of entries.filter(([, , term]) => term !== null))
      byName.set(entry[1], [...(byName.get(entry[1]) ?? []), entry])
    const [own, shared]: [[string, unknown][], [string, unknown][]] = [[], []]
    for (const [name, all] of byName) {
      const isParam = all.some(([key]) => key.startsWith('param '))
      const terms = all.filter(([key]) => !isParam || key.startsWith('param ')).map(([, , term]) => term)
      const templates = (kind === 'header' ? terms.slice(-1) : terms).map((term) => writer.template(term, spot))
      const isShared =
        terms.every(isSettled) && (terms.some((term) => has(term, writer.isSecret)) || (isParam && followsLinks))
      ;(isShared && !isLink ? shared : own).push([name, templates.length > 1 ? templates : templates[0]])
    }
    return { own: unlessEmpty(Object.fromEntries(own)), shared: unlessEmpty(Object.fromEntries(shared)) }
  }

  private body(method?: string): unknown {
    const { call, writer } = this
    const body = call.request.get('body')
    const spot = { ...this.spot, place: this.placeOf('data') }
    if (!body) return undefined
    if (method === undefined) return void writer.report.warn(spot.place, 'The method is GET, so "data" is not sent.')
    const declared = entriesOf(call.request, 'header').find(([, name]) => /^content-type$/i.test(name))?.[2]
    const start = new Marks().textOf(casesOf(partsOf(body)[0] ?? null)[0]?.[1] ?? null)
    const guessed = /^[\w.-]+=/.test(start) ? 'application/x-www-form-urlencoded' : guessType(start)
    if (!declared) call.request.set('header 0 Content-Type', guessed)
    if (partsOf(body).some((part) => shapes(part, /["{<&]/)))
      return from(spot.place, slot(writer.expression(body, spot)))
    const isJson = /json/i.test(typeof declared === 'string' ? declared : guessed)
    const spell = (part: Term, before: string) => {
      const code = writer.expression(unescaped(part), spot)
      const isQuoted = before.replace(/\\./gs, '').split('"').length % 2 === 0
      const hasItsType = isLeaf(part, 'token') && call.paging?.from === undefined
      return isJson && !isQuoted && !hasItsType ? `$json(${code})` : code
    }
    return from(spot.place, writer.template(body, spot, spell))
  }

  private auth(): object | undefined {
    const { call, writer, spot } = this
    const [scheme, token] = ['authscheme', 'oauthaccesstoken'].map((name) => call.settings.get(name)?.term)
    const written = (term: Term | undefined, name: string) => writer.template(term ?? { op: 'option', name }, spot)
    const usual = token ? 'oauth' : call.request.has('user') && call.request.has('password') ? 'basic' : 'none'
    const type = typeof scheme === 'string' ? scheme.trim().toLowerCase() : scheme ? 'unknown' : usual
    if (type === 'none') return undefined
    if (type === 'oauth' && token && isSettled(token)) return { type: 'bearer', token: written(token, '') }
    const [user, password] = [call.request.get('user'), call.request.get('password')]
    if (/^(basic|digest|ntlm)$/.test(type) && isSettled(join(user ?? null, password ?? null)))
      return { type, username: written(user, 'user'), password: written(password, 'password') }
    return void writer.report.omit(
      this.placeOf('authscheme'),
      'This way of signing in is not carried over.',
      'Set "auth" by hand.',
    )
  }
}
