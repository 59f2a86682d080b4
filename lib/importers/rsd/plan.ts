// The calls of one script, with their requests, rows and paging worked out.

import type { Report } from '../report'
import { type Info, isOn, pathOf } from './info'
import type { Element } from './markup'
import { builtInPaging, isSwitchedOff, type Paging } from './paging'
import { BY_HAND } from './refusals'
import { addFilters, mergeRequests, type Request, requestOf, uriOf } from './request'
import { Rows } from './rows'
import { follow, type Surroundings } from './script/follow'
import { type Budget, Items } from './script/items'
import { NEXT, Scope, Usage } from './script/scope'
import type { Step, Trace } from './script/steps'
import { isLeaf, same, type Term, TOKEN } from './script/terms'
import { scriptedPaging } from './scripted-paging'

export interface Planned extends Step {
  request: Request
  rows: Rows
  paging?: Paging
}

export interface Plan {
  info: Info
  usage: Usage
  steps: Step[]
  calls: Map<number, Planned>
}

const READ =
  /^(|uri|jsonpath|xpath|(sub)?repeatelement|datamodel|header:(name|value)|param(name|value)|elementmap(name|path)|method|contenttype|data|encodepostdata|enablepaging|rows@next|page(urlpath|tokenpath|tokenparam|offsetparam|numberparam|sizeparam|size|countpath)|hasmorepath|authscheme|user|password|oauthaccesstoken|timeout|backwardscompatibilitymode|logfile|verbosity)(#\d+)?$/
/** Settings of the providers that would change the request or the rows. */
const MATTERS =
  /^(page.*(path|param)|oauth|initiateoauth|ssl|proxy|firewall|cookie|otherheaders|custom(headers|urlparams)|flatten|charset|ifmodified|rowlimit|.*(count|total|more)path)/

export function planOf(root: Element, info: Info, surroundings: Surroundings, report: Report): Plan {
  const usage = new Usage()
  function trace(token: Term): Trace {
    const items = new Items(surroundings.budget)
    if (token) items.set(NEXT, { term: token, place: root.place })
    return follow(root, new Scope(items, root.place, info, usage, report), surroundings)
  }
  const first = trace(null)
  const calls = new Map<number, Planned>()
  for (const step of first.steps.filter(({ kind }) => kind === 'call')) {
    const request = requestOf(step, info, report, surroundings.budget)
    if (step.push) for (const name of addFilters(request, info)) usage.optional.add(`input ${name.toLowerCase()}`)
    const rows = new Rows(step, pathsReadBy(step, info), report)
    calls.set(step.id, { ...step, request, rows, paging: builtInPaging(step, request, report) })
  }
  const plan = { info, usage, steps: first.steps, calls }
  const obstacle = first.next?.term && addScriptedPaging(plan, first, trace(TOKEN), report, surroundings.budget)
  if (first.next && obstacle) report.omit(first.next.place, obstacle, 'Set "paginate" by hand.')
  for (const call of calls.values()) checkSettings(call, plan, report)
  return plan
}

function pathsReadBy({ id, push, mapped }: Step, info: Info): string[] {
  const pushed = push?.values.flatMap((term) => (isLeaf(term, 'field') && term.step === id ? term.path : []))
  if (pushed?.length) return pushed
  return mapped.size > 0 && !push ? [...mapped.values()] : info.columns.map(pathOf)
}

/** Gives what stands in the way, if anything does. */
function addScriptedPaging(
  { info, calls }: Plan,
  first: Trace,
  later: Trace,
  report: Report,
  budget: Budget,
): string | undefined {
  const { place, term: next } = first.next as NonNullable<Trace['next']>
  const isAlike = (step: Step, at: number) =>
    step.kind === later.steps[at]?.kind && step.parent?.id === later.steps[at]?.parent?.id
  if (first.steps.length !== later.steps.length || !first.steps.every(isAlike))
    return 'The script makes other calls for later pages than for the first.'
  const passOf = (step: Step, next: Term) => ({
    request: requestOf(step, info, report, budget),
    uri: uriOf(step, info),
    next,
  })
  const paged = [...calls.values()]
    .map((call) => ({
      call,
      now: passOf(call, next),
      after: passOf(later.steps[call.id] as Step, later.next?.term ?? null),
    }))
    .filter(({ now, after }) =>
      [...mergeRequests(now.request, after.request, (a, b) => String(same(a, b))).values()].includes('false'),
    )
  const [only, other] = paged
  if (!only && [...calls.values()].some((call) => call.paging)) return
  if (!only || other) return `rows@next is set, and ${other ? 'several requests depend' : 'no request depends'} on it.`
  const { call, now, after } = only
  if (isSwitchedOff(call))
    return void report.warn(place, 'EnablePaging is off, so rows@next is not used, and one page is loaded.')
  if (call.paging) return 'The call pages both by rows@next and by its settings.'
  const scripted = scriptedPaging(now, after, place)
  if (!scripted) return 'Inlet cannot tell how the request for a later page follows from rows@next.'
  if (call.push) addFilters(scripted.request, info)
  builtInPaging(call, scripted.request, report)
  Object.assign(call, { request: scripted.request, paging: scripted.paging })
  for (const each of calls.values()) {
    const [{ push }, then] = [each, later.steps[each.id]?.push]
    if (!push !== !then) return 'The script pushes rows for the first page or for later ones, but not for both.'
    if (!push || !then) continue
    const merge = (a: Term, b: Term) => (same(a, b) ? a : scripted.merge(a, b))
    each.push = {
      ...push,
      when: merge(push.when, then.when),
      values: push.values.map((term, at) => merge(term, then.values[at] ?? null)),
    }
  }
  return undefined
}

function checkSettings({ settings }: Planned, { usage, info }: Plan, report: Report): void {
  for (const [name, { term, place }] of settings) {
    if (!term || READ.test(name) || usage.read.has(name) || info.columnsByName.has(name) || info.inputs.has(name))
      continue
    if (name.startsWith('flatten') && typeof term === 'string' && !isOn(term)) continue
    if (MATTERS.test(name)) report.omit(place, `The setting ${name} is not carried over.`, BY_HAND)
    else report.warn(place, `Nothing reads ${name}, so it is left out.`)
  }
}
