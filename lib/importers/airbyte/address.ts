import { concatenate } from './jinja/text'
import { constant, isConstant, type Value } from './jinja/value'
import { pathTemplate, textTemplate } from './jinja/write'
import type { Part } from './part'
import { readsOnlySettings } from './reads'
import { at, type Scope } from './scope'

/** Two templates. The base reads only settings, and has no slash at its end. */
export interface Address {
  base: string
  path: string
}

const ORIGIN = /^https?:\/\/[^/?]*/i

export function addressOf(requester: Part, scope: Scope): Address {
  const [given, path] = [requester.get('url_base') ?? requester.need('url'), requester.get('path')]
  const tail = path ? at(path, () => pathTemplate(withoutFirstSlash(scope.value(path)))) : ''
  if (ORIGIN.test(tail)) return split(scope.value(path as Part), path as Part, true)
  const head = split(scope.value(given), given, !requester.get('url_base'))
  if (tail === '') return head
  // After a slash, the path's text is not taken for a whole URL.
  const isWholeUrl = head.path === '' && tail.startsWith('{{ $raw(')
  return { base: head.base, path: isWholeUrl ? tail : `${head.path.replace(/\/$/, '')}/${tail}` }
}

function withoutFirstSlash(value: Value): Value {
  const [first = value, ...rest] = value.pieces ?? []
  return typeof first.constant === 'string'
    ? concatenate([constant(first.constant.replace(/^\s*\/*/, '')), ...rest])
    : value
}

/** A base ends before the first segment that differs from call to call. A whole URL's base is its origin. */
function split(url: Value, part: Part, isWhole: boolean): Address {
  const pieces = (url.pieces ?? [url]).flatMap((piece) =>
    typeof piece.constant === 'string' ? piece.constant.split(/(?<![:/])(?=\/)|(?=\?)/).map(constant) : piece,
  )
  const startsSegment = (piece: Value | undefined) =>
    typeof piece?.constant === 'string' && /^[/?]/.test(piece.constant)
  const varies = pieces.findIndex((piece) =>
    isConstant(piece) ? String(piece.constant).startsWith('?') : !readsOnlySettings(textTemplate(piece)),
  )
  const afterOrigin = pieces.findIndex(startsSegment)
  const cut =
    varies < 0 ? pieces.length : pieces.findLastIndex((piece, index) => index <= varies && startsSegment(piece))
  if (cut <= 0)
    part.refuse('The host of this URL changes from request to request, and credentials go to one host only.')
  const end = isWhole && afterOrigin > 0 ? Math.min(cut, afterOrigin) : cut
  return at(part, () => {
    const base = textTemplate(concatenate(pieces.slice(0, end))).trim()
    const path = pathTemplate(concatenate(pieces.slice(end)))
    return { base: base.replace(/\/+$/, ''), path: path || (base.endsWith('/') ? '/' : '') }
  })
}

/** The longest base that two share, if they have one origin. */
export function commonBase(first: string, second: string): string | undefined {
  const [a, b] = [segmentsOf(first), segmentsOf(second)]
  const length = a.findIndex((segment, index) => segment !== b[index])
  return length === 0 ? undefined : (length < 0 ? a : a.slice(0, length)).join('')
}

export const originOf = (url: string) => segmentsOf(url)[0] ?? ''

function segmentsOf(url: string): string[] {
  return url.match(/(?:^https?:\/\/|^|\/)(?:\{\{.*?\}\}|[^/])*/gis) ?? []
}
