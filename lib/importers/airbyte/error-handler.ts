// Airbyte's error handlers as a call's response rules.
import { responseNames } from './extractor'
import { all, any, equal, FALSE, not, predicate, truthOf } from './jinja/logic'
import { constant, infix, named, type Value } from './jinja/value'
import type { Part } from './part'
import type { Scope } from './scope'

const STATUS = named('response.status')
const SUCCESSES = [200, 201, 202, 203, 204, 206, 207]
const USUAL_WAIT_HEADERS = /^(retry-after|(x-)?rate-?limit-reset(-after)?)$/i
// Where Airbyte looks for the message of an error.
const MESSAGE: Value = { code: '$string(response.body.[message, messages, error, errors, failures, failure, detail])' }

const isRetried = (status: number) => status === 408 || status === 429 || status >= 500

/** In the order in which Inlet tries its rules. */
const ACTIONS = ['RETRY', 'IGNORE', 'FAIL', 'SUCCESS']

interface Filter {
  action: string
  statuses: number[]
  test: Value
}

export function rulesOf(requester: Part, scope: Scope) {
  const given = requester.get('error_handler')
  const handlers = given ? flatten(given) : []
  const filters = settle(handlers.flatMap((handler, index) => filtersOf(handler, index, scope)))
  const statuses = (action: string) => filters.flatMap((each) => (each.action === action ? each.statuses : []))
  const rule = (action: string, codes: number[]) => {
    const test = any(statusIn(codes), ...filters.flatMap((each) => (each.action === action ? each.test : [])))
    return truthOf(test) === false ? undefined : test.code
  }
  const accepted = statuses('SUCCESS').filter((status) => status >= 300)
  const retries = handlers[0]?.get('max_retries')
  const count = retries ? Math.min(100, Number(scope.text(retries))) : 5
  return {
    retries: count === 5 ? undefined : count,
    accept: accepted.length > 0 ? [...SUCCESSES, ...accepted] : undefined,
    retryIf: rule(
      'RETRY',
      statuses('RETRY').filter((status) => !isRetried(status)),
    ),
    ignore: statuses('IGNORE').length > 0 ? statuses('IGNORE') : undefined,
    ignoreIf: rule('IGNORE', []),
    failIf: rule(
      'FAIL',
      statuses('FAIL').filter((status) => status < 300 || isRetried(status)),
    ),
    retryAfter: waitOf(handlers, scope),
  }
}

function flatten(handler: Part): Part[] {
  const isComposite = handler.type() === 'CompositeErrorHandler'
  return isComposite ? handler.list('error_handlers').flatMap(flatten) : [handler.only('DefaultErrorHandler')]
}

function statusIn(statuses: number[]): Value {
  const [first, second] = statuses
  if (first === undefined) return FALSE
  return second === undefined
    ? equal(STATUS, constant(first))
    : infix(STATUS, 'in', { code: `[${statuses.join(', ')}]` }, 'boolean')
}

function filtersOf(handler: Part, index: number, scope: Scope): Filter[] {
  return handler.list('response_filters').flatMap((filter) => {
    const given = filter.get('action')
    if (!given) return []
    const action = given.text === 'RATE_LIMITED' ? 'RETRY' : given.text
    if (!ACTIONS.includes(action)) given.refuse(`The action ${action} has no equal in Inlet.`)
    const [condition, text] = [filter.get('predicate'), filter.get('error_message_contains')?.text]
    const says = (message: Value) => predicate('contains', message, constant(text ?? ''))
    const test = any(
      condition ? scope.with(responseNames(false)).condition(condition) : FALSE,
      text ? says({ code: `response.status < 400 ? ${MESSAGE.code} : response.text` }) : FALSE,
    )
    const statuses = filter.list('http_codes').map(({ text }) => Number(text))
    if (index === 0) return { action, statuses, test }
    // The first handler settles every success and every passing fault, so the others see only the rest.
    const isLeft = all(
      infix(STATUS, '>=', constant(400), 'boolean'),
      infix(STATUS, '<', constant(500), 'boolean'),
      not(statusIn([408, 429])),
    )
    return {
      action,
      statuses: statuses.filter((status) => status >= 300 && !isRetried(status)),
      test: all(isLeft, test),
    }
  })
}

/** In Airbyte the first filter that matches wins, so each gives way to those before it that Inlet would try later. */
function settle(filters: Filter[]): Filter[] {
  return filters.map(({ action, statuses, test }, index) => {
    const before = filters.slice(0, index)
    const own = [...new Set(statuses)].filter((status) => !before.some((each) => each.statuses.includes(status)))
    const stronger = before.filter((each) => ACTIONS.indexOf(each.action) > ACTIONS.indexOf(action))
    const unless = not(any(...stronger.map((each) => each.test)))
    const elsewhere = not(statusIn(stronger.flatMap((each) => each.statuses)))
    if (truthOf(unless) === true) return { action, statuses: own, test: all(test, elsewhere) }
    return { action, statuses: [], test: all(any(statusIn(own), test), unless, elsewhere) }
  })
}

/** Inlet has its own back-off and knows the usual headers. Only another header, or a fixed wait for a quota, needs saying. */
function waitOf(handlers: Part[], scope: Scope): string | undefined {
  const strategies = handlers.flatMap((handler) => handler.list('backoff_strategies'))
  const header = strategies.find((each) => /^Wait(Until)?TimeFromHeader$/.test(each.type()))
  const name = header && scope.text(header.need('header'))
  if (name)
    return USUAL_WAIT_HEADERS.test(name) || header.get('regex')
      ? undefined
      : `response.status = 429 ? $header(${constant(name).code})`
  const seconds = strategies.find((each) => each.type() === 'ConstantBackoffStrategy')?.get('backoff_time_in_seconds')
  return seconds && `response.status = 429 ? ${Number(scope.text(seconds))}`
}
