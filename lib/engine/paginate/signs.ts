// The plain signs by which a response says that it is only a part of the data.
import { textOf } from '../../json/stringify'
import { fieldOf, isObject, type Json } from '../../json/value'
import { pointerOf } from '../../model/syntax/path'
import type { Page } from './paginator'
import { asCount, isBlank } from './read'

export interface Sign {
  /** A JSON Pointer, or a header's name. */
  place: string
  /** Its keys, in lower case with no punctuation, joined by dots. */
  name: string
  value: Json
}

export const NEXT_LINK = /(^|\.)(odata)?next(page)?(url|uri|link|path|href|recordsurl)?(\.(href|url|uri|link))?$/
export const NEXT_CURSOR =
  /(^|\.)x?(next(page)?(cursor|token|marker|key|id|offset|number)?(\.(after|offset|cursor|token))?|continuation(token)?)$/
export const MORE_FLAG =
  /(^|\.)x?(has(more|next)(pages?|items|results|records|data)?|more(items|results|records)?(available|incollection)?|istruncated)$/
export const LAST_FLAG = /(^|\.)(is)?last(page)?$/
export const PAGE_COUNT = /(^|\.)x?(wp)?(totalpages|pagecount|numpages|numberofpages|pages|lastpage)$/
export const TOTAL =
  /(^|\.)x?(wp|odata)?(total(count|size|items|results|records|entries|elements|rows)?|count|recordcount|numfound)$/

/** The values around a response's records, and its headers. A lone record has no envelope: its fields are only data. */
export function signsOf(body: Json | undefined, headers: Record<string, unknown>, loneRecord?: Json): Sign[] {
  const signs: Sign[] = []
  const plain = (key: string) => key.toLowerCase().replace(/[^a-z0-9]/g, '')
  function visit(value: Json | undefined, keys: string[]): void {
    if (value === undefined || value === loneRecord || signs.length > 1000) return
    if (Array.isArray(value)) {
      const index = /links?$/i.test(keys.at(-1) ?? '') ? value.findIndex(isNextRelation) : -1
      const key = fieldOf(value[index], 'href') ? 'href' : 'url'
      if (index >= 0)
        signs.push({ place: pointerOf([...keys, index, key]), name: 'next', value: fieldOf(value[index], key) ?? null })
    } else if (!isObject(value)) signs.push({ place: pointerOf(keys), name: keys.map(plain).join('.'), value })
    else if (keys.length < 5) for (const key in value) visit(value[key], [...keys, key])
  }
  visit(body, [])
  for (const [place, value] of Object.entries(headers)) {
    if (/next|more|total|contin/.test(place)) signs.push({ place, name: plain(place), value: String(value) })
  }
  return signs
}

function isNextRelation(link: Json): boolean {
  return (fieldOf(link, 'rel') ?? fieldOf(link, 'relation')) === 'next'
}

export function looksLikeLink(value: Json): value is string {
  return typeof value === 'string' && /^(https?:\/\/|\?\S+=|\/(\S*[?]|[\w.-]+\/[\w./-]+$))/.test(value)
}

function signsOn({ reply, count, lastRecord }: Page): Sign[] {
  return signsOf(reply.body, reply.response.headers, count === 1 ? lastRecord : undefined)
}

const says = (sign: Sign, word: string) => textOf(sign.value).toLowerCase() === word

function saysNoMore(signs: Sign[]): boolean {
  return signs.some(
    (sign) => (MORE_FLAG.test(sign.name) && says(sign, 'false')) || (LAST_FLAG.test(sign.name) && says(sign, 'true')),
  )
}

export function nextUrlIn(page: Page): string | undefined {
  const signs = signsOn(page)
  if (saysNoMore(signs)) return undefined
  const links = new Set(
    signs
      .filter(({ name }) => NEXT_LINK.test(name))
      .map(({ value }) => value)
      .filter(looksLikeLink),
  )
  return links.size === 1 ? [...links][0] : undefined
}

/** Fails if the response says that there is a next page. `lookedAt` is where the call expected to find it. */
export function refuseIfMore(page: Page, lookedAt?: string): void {
  const signs = signsOn(page)
  if (page.count === 0 || saysNoMore(signs)) return
  const sign = signs.find(
    (sign) =>
      (MORE_FLAG.test(sign.name) && says(sign, 'true')) ||
      (LAST_FLAG.test(sign.name) && says(sign, 'false')) ||
      ((NEXT_CURSOR.test(sign.name) || NEXT_LINK.test(sign.name)) &&
        !isBlank(sign.value) &&
        !/^(0|-1|null)$/.test(textOf(sign.value))),
  )
  if (sign) refuse(page, sign, lookedAt)
}

/** Fails if the response counts more pages or records than it brought. */
export function refuseIfShort(page: Page): void {
  const signs = signsOn(page)
  if (page.count === 0 || saysNoMore(signs)) return
  const counts = (pattern: RegExp) =>
    signs.filter(({ name, value }) => pattern.test(name) && asCount(value) !== undefined)
  const totals = counts(TOTAL).filter(({ name }) => isPagingFact(name))
  // A bare `count` may be this page's own. Where one that is plainly a total agrees with the records, believe it.
  if (totals.some(({ name, value }) => /total./.test(name) && asCount(value) === page.count)) return
  const sign =
    counts(PAGE_COUNT).find(({ name, value }) => isPagingFact(name) && Number(value) > 1) ??
    totals.find(({ value }) => Number(value) > page.count)
  if (sign) refuse(page, sign)
}

/** `meta.total` counts records, but `summary.revenue.total` does not. */
function isPagingFact(name: string): boolean {
  return name
    .split('.')
    .slice(0, -1)
    .every((key) => /meta|pag|info|data|result|response|hits|links/.test(key))
}

function refuse({ reply }: Page, { place, value }: Sign, lookedAt?: string): never {
  const said = `The response says that there is more (${place} is ${textOf(value).slice(0, 60)})`
  throw lookedAt
    ? reply.failure('paging', `${said}, but there is nothing at ${lookedAt}.`, 'Correct "paginate".')
    : reply.failure(
        'paging',
        `${said}, and Inlet cannot tell how to get it.`,
        'Set "paginate" on the call. To load this one page, set paginate: { type: none }.',
      )
}
