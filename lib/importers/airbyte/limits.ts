import type { Part } from './part'
import type { Scope } from './scope'

const USUAL_CONCURRENCY = 8

/** How hard the manifest lets the API be pressed. */
export function limitsOf(manifest: Part, scope: Scope) {
  const level = manifest.get('concurrency_level')?.get('default_concurrency')?.value
  const concurrency = typeof level === 'number' && level >= 1 && level < USUAL_CONCURRENCY ? level : undefined
  const budget = manifest.get('api_budget')
  const policies = budget?.list('policies').filter((policy) => policy.type() !== 'UnlimitedCallRatePolicy') ?? []
  const rates = policies.flatMap((policy) => (policy.get('rates') ? policy.list('rates') : [policy]))
  const [requests, per] = [
    rates[0]?.get('limit') ?? rates[0]?.get('call_limit'),
    rates[0]?.get('interval') ?? rates[0]?.get('period'),
  ]
  const isSimple =
    rates.length === 1 && typeof requests?.value === 'number' && /^P(\d+[WD])*(T.+)?$/.test(per?.text ?? '')
  if (budget && rates.length > 0 && !isSimple)
    scope.warn(
      budget,
      'A connection has one fixed rate limit, so this budget is left out. Inlet slows down on a 429.',
      'Set "rateLimit".',
    )
  return { concurrency, rateLimit: isSimple ? { requests: requests?.value, per: per?.text } : undefined }
}
