import { pointerOf } from '../../model/syntax/path'
import { slot } from '../templates'
import { responseNames } from './extractor'
import { sizeOf, subscript } from './jinja/access'
import { any, bare, choose, equal, isNone, isPresent, not, truthOf } from './jinja/logic'
import { native } from './jinja/text'
import { codeOf, constant, infix, NONE, named, namespace, type Value } from './jinja/value'
import { textTemplate } from './jinja/write'
import type { Part } from './part'
import { isNamed, type Request, targetOf } from './request'
import type { Scope } from './scope'

const PAGE = named('page', { gap: 'null', gapIsNone: true })

export interface Paging {
  paginate: { type: string; [key: string]: unknown }
  /** `next_page_token`, for the requester's templates. */
  token: Value
  /** True of a request that is the first of its walk. */
  isFirst: Value
  /** Whether the token is sent by an option, and not only by a template. */
  isSent: boolean
}

export interface PagingContext {
  scope: Scope
  request: Request
  /** The records of the response. */
  page: Value
  /** A record as its transformations leave it. */
  transformed(record: Value): Value
  /** Another reason to stop, given the page's last record. */
  stopAt?(last: Value): Value
}

export function pagingOf(paginator: Part | undefined, context: PagingContext): Paging {
  if (!paginator || paginator.type('NoPagination') === 'NoPagination')
    return { paginate: { type: 'none' }, token: NONE, isFirst: constant(true), isSent: true }
  const { scope, request, page } = context
  const strategy = paginator.only('DefaultPaginator').need('pagination_strategy')
  const given = paginator.get('page_token_option')
  const isLink = given?.type() === 'RequestPath' || given?.get('inject_into')?.value === 'path'
  const option = given && (isLink || isNamed(given)) ? given : undefined
  const target = option && !isLink ? targetOf(option, scope) : undefined
  const param = target?.place === 'query' ? target.name : undefined
  const { size, keys: sizeKeys } = sizeIn(paginator, strategy, target, context)
  const last = context.transformed(subscript(page, constant(-1)))
  const stops = context.stopAt ? [context.stopAt(last)] : []

  let keys: Paging['paginate']
  let [sent, isFirst] = [PAGE, equal(PAGE, NONE)]
  if (strategy.type() === 'CursorPagination') {
    const names = { ...responseNames(true), last_record: last, last_records: page, last_page_size: sizeOf(page) }
    const cursor = cursorIn(strategy, scope.with(names), isLink)
    stops.push(cursor.stop)
    // Airbyte sends the request's own parameters with each link.
    keys = { ...cursor.keys, param, ...sizeKeys, keepQuery: isLink || undefined }
  } else {
    const type = { PageIncrement: 'page', OffsetIncrement: 'offset' }[strategy.type()] ?? strategy.refuseType()
    if (isLink) paginator.refuse('A page number or an offset cannot be the whole path.')
    const from = strategy.get('start_from_page')
    const start = type === 'page' && from ? Number(scope.text(from)) : 0
    const sendsFirst = strategy.flag('inject_on_first_request')
    const number = named('page', { kind: 'number' })
    isFirst = equal(number, constant(start))
    sent = sendsFirst ? number : choose(isFirst, NONE, number)
    if (size && sizeKeys.size === undefined) stops.push(infix(sizeOf(page), '<', size, 'boolean'))
    keys = {
      type,
      param,
      start: type === 'page' && start !== 1 ? start : undefined,
      sendFirst: param && !sendsFirst ? false : undefined,
      ...sizeKeys,
      stopIfShort: sizeKeys.size && true,
    }
  }
  if (target && !param) request.inject(option, sent)
  const stop = any(...stops)
  const token = {
    ...namespace({ next_page_token: sent }),
    code: sent.code,
    isLoose: sent.isLoose,
    gap: sent.gap,
    gapIsNone: true,
  }
  return {
    paginate: { ...keys, stopIf: truthOf(stop) === false ? undefined : stop.code },
    token,
    isFirst,
    isSent: option !== undefined,
  }
}

function sizeIn(
  paginator: Part,
  strategy: Part,
  token: ReturnType<typeof targetOf> | undefined,
  { scope, request }: PagingContext,
) {
  const given = strategy.get('page_size')
  const value = given && native(scope.with(responseNames(false)).value(given))
  const size = value && truthOf(value) !== false ? value : undefined
  const fixed = typeof size?.constant === 'number' ? size.constant : undefined
  const option = size && paginator.get('page_size_option')
  const target = option && isNamed(option) ? targetOf(option, scope) : undefined
  if (option && target && target.place === token?.place && target.name === token.name) {
    scope.warn(option, `The page size and the token are both sent as "${token.name}", so the size is left out.`)
    return { size: undefined, keys: { size: undefined, sizeParam: undefined } }
  }
  const sizeParam = fixed && target?.place === 'query' ? target.name : undefined
  if (given && size && !sizeParam) request.inject(option, target?.place === 'json' ? size : scope.value(given))
  return { size, keys: { size: fixed, sizeParam } }
}

function cursorIn(strategy: Part, scope: Scope, isLink: boolean) {
  const cursor = bare(scope.value(strategy.need('cursor_value')))
  const given = strategy.get('stop_condition')
  const written = given && scope.value(given)
  const { root, keys = [] } = cursor.path ?? {}
  // Airbyte also stops at a cursor that is 0 or empty. Inlet needs telling of 0 and {}, and no link is either.
  const isImplied = !written || saysOnlyThatItIsMissing(written, cursor)
  const usual = isLink || !root || root === 'headers' ? constant(false) : not(cursor)
  const stop = given && !isImplied ? scope.condition(given) : usual
  if (isLink && root === 'link' && keys.join() === 'next,url') return { keys: { type: 'link-header' }, stop }
  const from =
    root === 'response.body'
      ? pointerOf(keys)
      : root === 'headers' && keys.length === 1
        ? { header: keys[0] }
        : { value: cursor.pieces ? textTemplate(cursor, codeOf) : slot(codeOf(cursor)) }
  return { keys: { type: isLink ? 'next-url' : 'cursor', from }, stop }
}

/** Whether a stop condition only tests for the cursor, or for an object that holds it. */
function saysOnlyThatItIsMissing(stop: Value, cursor: Value): boolean {
  if (!cursor.path) return false
  const holders = [...cursor.code.matchAll(/\.|$/g)].map(
    ({ index }): Value => ({ code: cursor.code.slice(0, index), gap: 'missing' }),
  )
  const ways = (each: Value) => [
    not(each),
    isNone(each),
    equal(each, NONE),
    not(isPresent(each)),
    equal(each, constant('')),
  ]
  return [cursor, ...holders].flatMap(ways).some(({ code }) => code === stop.code)
}
