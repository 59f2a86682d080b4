// The operations that read an API, and what they are given.

import type { Report } from '../../report'
import type { Element } from '../markup'
import { BY_HAND } from '../refusals'
import type { Scope } from './scope'
import { pairsOf, type Settings, type Step } from './steps'

const CREDENTIALS = /^(header:|authscheme$|user$|password$|oauth)/

export function formatOf(operation: string): Step['format'] {
  const [, provider, profile] = /^(?:(json|xml)providerGet|apisadoExecute(json|xml)Get)$/i.exec(operation) ?? []
  return (provider ?? profile)?.toLowerCase() as Step['format']
}

/** Top-level settings hold for a call with an input item too, unless they describe another request. */
export function inputsOf({ attributes }: Element, scope: Scope): Settings {
  const shared = scope.settingsOf(scope.defaultItems)
  const named = attributes.get('in') ?? attributes.get('input')
  if (named === undefined) return shared
  const own = scope.settingsOf(named.split(',').map((name) => scope.itemNamed(name)))
  const isOfAnother = shared.has('uri') && own.has('uri')
  return new Map([...[...shared].filter(([name]) => !isOfAnother || CREDENTIALS.test(name)), ...own])
}

export function mappedBy(settings: Settings, report: Report): Map<string, string> {
  const mapped = new Map<string, string>()
  for (const [{ term: name, place }, path] of pairsOf(settings, 'elementmapname', 'elementmappath')) {
    if (typeof name === 'string' && typeof path === 'string') mapped.set(name.trim().toLowerCase(), path.trim())
    else report.omit(place, 'This ElementMapName has no ElementMapPath that is known before the run.', BY_HAND)
  }
  return mapped
}
