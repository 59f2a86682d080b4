// Paging by the providers' own settings, such as `pageurlpath`.
import type { Place } from '../../model/errors'
import type { Report } from '../report'
import { isOn } from './info'
import { absolutePathOf, type Key, parsePath } from './paths'
import { entriesOf, type Request } from './request'
import type { Step } from './script/steps'
import { Marks, type Term, TOKEN } from './script/terms'

export interface Paging {
  place: Place
  /** The keys of `paginate` that are plain values. */
  config: { type: string; [key: string]: unknown }
  /** The next cursor or link, where the script computes it. */
  from?: Term
  /** Whether there is another page. */
  more?: Term
}

const SET_BY_HAND = 'Set "paginate" by hand.'

export function isSwitchedOff({ settings }: Step): boolean {
  const flag = settings.get('enablepaging')?.term
  return typeof flag === 'string' && !isOn(flag)
}

/** Takes the parameters that the paginator sends out of the request, and puts those for the body in. */
export function builtInPaging(step: Step, request: Request, report: Report): Paging | undefined {
  const { settings, format = 'json' } = step
  const first = ['pageurlpath', 'pagetokenpath', 'pageoffsetparam', 'pagenumberparam'].filter(
    (name) => settings.get(name)?.term,
  )
  const [strategy, second] = first
  const place = settings.get(strategy ?? '')?.place ?? step.place
  const omit = (name: string, message: string) =>
    void report.omit(settings.get(name)?.place ?? place, message, SET_BY_HAND)

  function text(name: string): string | undefined {
    const term = settings.get(name)?.term
    return term && typeof term !== 'string' ? omit(name, `${name} depends on the run.`) : term?.trim() || undefined
  }
  function reading(name: string): unknown {
    const written = text(name)
    if (written === undefined) return undefined
    if (/^header:/i.test(written)) return { header: written.slice('header:'.length).trim() }
    const path = written.includes(';') ? undefined : parsePath(written, format)
    return path ? absolutePathOf(path.keys, format) : omit(name, `${name} is not one plain path.`)
  }
  /** The name of a query parameter, or nothing if the value goes into the body. */
  function send(setting: string, value: Term, name = text(setting)?.split(';')[0]?.trim()): string | undefined {
    if (name?.startsWith('/')) {
      const body = withField(request.get('body') ?? '{}', parsePath(name, 'json')?.keys ?? [], value, strategy)
      if (body === undefined) return omit(setting, `${setting} is a path, but the body is not a JSON object.`)
      return void request.set('body', body)
    }
    for (const [key, each] of [...entriesOf(request, 'query'), ...entriesOf(request, 'param')])
      if (each === name) request.delete(key)
    return name
  }
  function start(name: string, usual: number): number | undefined {
    const [, written = String(usual)] = text(name)?.split(';') ?? []
    if (!/^\s*\d{1,9}\s*$/.test(written)) return omit(name, `What follows the ; in ${name} is not a number.`)
    return Number(written) === usual ? undefined : Number(written)
  }
  function size(): object {
    const term = settings.get('pagesize')?.term
    const sizeParam = term ? send('pagesizeparam', term) : undefined
    if (typeof term === 'string' && /^\s*[1-9]\d{0,8}\s*$/.test(term) && strategy)
      return { size: Number(term), sizeParam }
    if (sizeParam) request.set(`query 0 ${sizeParam}`, term ?? null)
    return {}
  }

  if (strategy && isSwitchedOff(step)) {
    report.warn(place, `EnablePaging is off, so ${strategy} is not used, and one page is loaded.`)
    return undefined
  }
  const common = { ...size(), hasMore: reading('hasmorepath') }
  if (second) omit(second, `${strategy} and ${second} are two ways to page.`)
  const paging = (config: Paging['config']) => ({ place, config: { ...config, ...common } })
  switch (strategy) {
    case 'pageurlpath':
      return paging(
        /^header:\s*link$/i.test(text(strategy) ?? '')
          ? { type: 'link-header' }
          : { type: 'next-url', from: reading(strategy) },
      )
    case 'pagetokenpath':
      if (!text('pagetokenparam')) return omit(strategy, 'No pagetokenparam says where the token is sent.')
      return paging({ type: 'cursor', from: reading(strategy), param: send('pagetokenparam', TOKEN) })
    case 'pageoffsetparam':
      return paging({ type: 'offset', param: send(strategy, TOKEN), start: start(strategy, 0) })
    case 'pagenumberparam':
      return paging({
        type: 'page',
        param: send(strategy, TOKEN),
        start: start(strategy, 1),
        totalPages: reading('pagecountpath'),
      })
  }
  return undefined
}

/** A JSON body with one more field. A formula in it is kept as a string with a mark, which says if it had quotes. */
function withField(body: Term, keys: Key[], value: Term, strategy?: string): Term | undefined {
  const marks = new Marks()
  const hide = (text: string) =>
    text.replace(/"(?:[^"\\]|\\.)*"|\0\d+\0|-?\d[\d.eE+-]*/gs, (part) =>
      (part.startsWith('"') ? part : `"\0=${part}"`).replaceAll('\0', '\\u0000'),
    )
  try {
    const root: unknown = JSON.parse(hide(marks.textOf(body)))
    let holder = root as Record<Key, unknown>
    for (const key of keys.slice(0, -1)) {
      if (!Object.hasOwn(holder, key)) Object.defineProperty(holder, key, { value: {}, enumerable: true })
      holder = holder[key] as typeof holder
    }
    if (keys.length === 0 || !strategy || Array.isArray(holder)) return undefined
    Object.defineProperty(holder, keys.at(-1) as Key, { value: `\0=${marks.textOf(value)}`, enumerable: true })
    return marks.termOf(
      JSON.stringify(root)
        .replace(/"\\u0000=([^"]*)"/g, '$1')
        .replace(/\\u0000(\d+)\\u0000/g, '\0$1\0'),
    )
  } catch {
    return undefined
  }
}
