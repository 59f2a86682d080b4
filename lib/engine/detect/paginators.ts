// The paginators that a response may need, likeliest first.
import { textOf } from '../../json/stringify'
import { isObject, type Json, type JsonObject } from '../../json/value'
import type { Call } from '../../model/schema/call'
import { pointerOf } from '../../model/syntax/path'
import { isBlank } from '../paginate/read'
import { looksLikeLink, NEXT_CURSOR, NEXT_LINK, type Sign } from '../paginate/signs'
import { CURSOR_PARAM, isPosition, OFFSET_PARAM, PAGE_PARAM, placesFor, plain, type Slot } from './clues'
import { describeSign, type Facts, readingOf } from './facts'
import { operationOf, takeCursor } from './graphql'
import type { Edit } from './proposal'

export interface Candidate {
  paginate: JsonObject
  /** What the request needs besides. */
  edits: Edit[]
  summary: string
  /** What points to it. A candidate with none is only a convention. */
  clue?: string
}

export interface Evidence {
  call: Call
  /** What the request sent as it was pasted, with any page number or cursor. */
  slots: Slot[]
  signs: Sign[]
  facts: Facts
  link?: string
  recordsPath: string
  identifier?: string[]
}

const OTHER_CURSOR =
  /cursor|continuation|bookmark|scrollid|(page|pagination|next|resumption)token$|(^|\.)((starting)?after|offset|marker|lastevaluatedkey|continue)$/
const BACKWARDS = /prev|before|start(cursor|token)|first|self|current|sync/
const CURSOR_NAMES = [
  'cursor',
  'page_token',
  'pageToken',
  'after',
  'start_cursor',
  'pagination_token',
  'starting_after',
  'offset',
  'start',
]

const lastKeyOf = ({ place }: Sign) => place.replace(/^.*\/@?/, '')
const spellingsOf = (name: string) => ['_', '-'].map((mark) => name.replace(/(?<=[a-z])(?=[A-Z])/g, mark).toLowerCase())
const isNumber = ({ value }: Sign) => /^\d{1,6}$/.test(textOf(value))

export function rankPaginators(evidence: Evidence): Candidate[] {
  const all = operationOf(evidence.call.json)
    ? [...byConnection(evidence), ...byNumbers(evidence).filter(({ edits }) => edits[0]?.path[1] === 'variables')]
    : [...byLinks(evidence), ...byCursors(evidence), ...byNumbers(evidence), ...byLastRecord(evidence)]
  const ranked = [...all.filter(({ clue }) => clue), ...all.filter(({ clue }) => !clue)]
  const keys = ranked.map(({ paginate, edits }) => JSON.stringify([paginate, edits]))
  return ranked.filter((_, index) => keys.indexOf(keys[index] ?? '') === index)
}

/** In the query, `param` carries the position. Anywhere else, `{{ page }}` does. */
function sentAt(path: string[], paginate: JsonObject, what: string, clue?: string): Candidate {
  const name = path.slice(1).join('.')
  if (path[0] === 'query')
    return { paginate: { ...paginate, param: name }, edits: [], summary: `${what}, sent as "${name}"`, clue }
  return { paginate, edits: [{ path, value: '{{ page }}' }], summary: `${what}, sent as "${name}" in the body`, clue }
}

function byLinks({ signs, link }: Evidence): Candidate[] {
  const header = {
    paginate: { type: 'link-header' },
    edits: [],
    summary: 'Link header',
    clue: 'The Link header names a next page',
  }
  const base = signs.find(({ name, value }) => /links\.base$/.test(name) && looksLikeLink(value))
  const inBody = signs
    .filter(({ name, value }) => /next/.test(name) && looksLikeLink(value))
    .flatMap((sign) => {
      const candidate = (more: JsonObject) => ({
        paginate: { type: 'next-url', from: readingOf(sign), ...more },
        edits: [],
        summary: `Next-page URL from ${describeSign(sign)}`,
        clue: `There is a link to the next page at ${describeSign(sign)}`,
      })
      return base && textOf(sign.value).startsWith('/')
        ? [candidate({ prefix: base.value }), candidate({})]
        : [candidate({})]
    })
  return [...(link && /rel="?[^",]*\bnext/i.test(link) ? [header] : []), ...inBody]
}

function byCursors({ call, slots, signs }: Evidence): Candidate[] {
  const isNext = ({ name }: Sign) => NEXT_CURSOR.test(name) || NEXT_LINK.test(name)
  const cursors = signs.filter(
    (sign) =>
      (isNext(sign) || (OTHER_CURSOR.test(sign.name) && !isNumber(sign))) &&
      !BACKWARDS.test(sign.name.replace(/nextstart/, '')) &&
      !isBlank(sign.value) &&
      sign.value !== true &&
      !looksLikeLink(sign.value),
  )
  return cursors
    .sort((a, b) => Number(isNext(b)) - Number(isNext(a)))
    .slice(0, 2)
    .flatMap((sign) => {
      const own = lastKeyOf(sign).replace(/^x-/, '')
      const bare = own.replace(/^next[-_]?(.)/i, (all, first) => (all.startsWith('N') ? first : first.toLowerCase()))
      const derived = [bare, own, bare.replace(/^page[-_]?(.)/i, (_, first) => first.toLowerCase())].filter(
        (name) => !/^next$/i.test(name),
      )
      // A page number or an offset can be fetched ahead, so it is better taken as one.
      const isCounted = isNumber(sign) && /page|offset/.test(sign.name.split('.').at(-1) ?? '')
      const given = slots.filter(({ name }) => CURSOR_PARAM.test(name) || derived.some((each) => plain(each) === name))
      const from = { type: 'cursor', from: readingOf(sign) }
      const paths = [
        ...given.map(({ path }) => path),
        ...[...derived, ...spellingsOf(bare), ...CURSOR_NAMES, own].flatMap((name, index) =>
          placesFor(call, name).slice(0, index < 2 ? 2 : 1),
        ),
      ]
      return paths.slice(0, 15).map((path) => {
        const initial = given.some((slot) => slot.path === path && slot.text === '*') ? { initial: '*' } : undefined
        return sentAt(
          path,
          { ...from, ...initial },
          `Cursor from ${describeSign(sign)}`,
          isCounted ? undefined : `There is a cursor at ${describeSign(sign)}`,
        )
      })
    })
}

function byConnection({ call, signs, recordsPath }: Evidence): Candidate[] {
  const [, connection, field = ''] = /^(.*\/([^/]+))\/(edges|nodes|items)(\/|$)/.exec(recordsPath) ?? []
  const [from, hasMore] = [`${connection}/pageInfo/endCursor`, `${connection}/pageInfo/hasNextPage`]
  const hasPageInfo = [from, hasMore].every((wanted) => signs.some(({ place }) => place === wanted))
  const edits = takeCursor(operationOf(call.json) ?? '', field, hasPageInfo)
  const clue = `"${field}" is a GraphQL connection`
  return edits
    ? [
        {
          paginate: { type: 'cursor', from, hasMore },
          edits,
          summary: 'Cursor from pageInfo, sent as a GraphQL variable',
          clue,
        },
      ]
    : []
}

function byNumbers({ call, slots, signs, facts }: Evidence): Candidate[] {
  const pages = (path: string[], clue?: string, starts = [1, 0]) =>
    starts.map((start) =>
      sentAt(path, { type: 'page', ...(start === 0 && { start }) }, `Page number from ${start}`, clue),
    )
  const offsets = (path: string[], clue?: string, starts = [0, 1]) =>
    starts.map((start) => sentAt(path, { type: 'offset', ...(start === 1 && { start }) }, `Offset from ${start}`, clue))
  const named = (kind: typeof pages, names: string[], clue?: string, starts?: number[]) =>
    names.flatMap((name) => placesFor(call, name).flatMap((path) => kind(path, clue, starts)))

  const given = slots
    .filter((slot) => (isPosition(slot) && /^\d+$/.test(slot.text)) || slot.text === '{{ page }}')
    .flatMap(({ path, name }) => {
      const clue = `The request has "${path.at(-1)}"`
      if (PAGE_PARAM.test(name)) return pages(path, clue)
      return OFFSET_PARAM.test(name) ? [...offsets(path, clue), ...pages(path, clue)] : []
    })
  const echoed = signs.filter(isNumber).flatMap((sign) => {
    const key = lastKeyOf(sign).replace(/^(x-)?next[-_]?/i, '')
    const [name, clue] = [plain(key), `The response has ${describeSign(sign)}`]
    const starts = key === lastKeyOf(sign) && Number(sign.value) <= 1 ? [Number(sign.value)] : undefined
    if (OFFSET_PARAM.test(name))
      return name === 'from' && Number(sign.value) === 1 ? [] : named(offsets, [key], clue, starts)
    if (!PAGE_PARAM.test(name) && !(name === 'number' && facts.totalPages)) return []
    return named(pages, /^page.+/.test(name) ? [key, 'page'] : ['page', key], clue, starts)
  })
  // A size's name tells the family: `page[size]` goes with `page[number]`, `$top` with `$skip`.
  const related = slots.flatMap(({ path }) => {
    const key = path.at(-1) ?? ''
    const beside = (pattern: RegExp, word: string) =>
      pattern.test(key) ? [[...path.slice(0, -1), key.replace(pattern, word)]] : []
    const clue = `The request has "${key}"`
    return [
      ...[
        ...beside(/(?<=\[)size(?=\])/, 'number'),
        ...beside(/(?<=\[)pageSize(?=\])/, 'currentPage'),
        ...beside(/per_?page|page_?size/i, 'page'),
      ].flatMap((at) => pages(at, clue)),
      ...[
        ...beside(/limit/, 'offset'),
        ...beside(/(?<=^\$?)top$|^take$/, 'skip'),
        ...beside(/^rows$/, 'start'),
        ...(path[0] === 'json' ? beside(/^size$/, 'from') : []),
      ].flatMap((at) => offsets(at, clue, [0])),
    ]
  })
  const esri = signs.some(({ name }) => name === 'exceededtransferlimit')
    ? named(offsets, ['resultOffset'], 'The response says that it exceeded a transfer limit', [0])
    : []
  const counted = facts.totalPages
    ? named(pages, ['page'], `There is a count of pages at ${describeSign(facts.totalPages)}`)
    : []
  return [
    ...given,
    ...echoed,
    ...counted,
    ...esri,
    ...related,
    ...named(pages, ['page']),
    ...named(offsets, ['offset']),
    ...named(offsets, ['skip', 'start'], undefined, [0]),
  ]
}

function byLastRecord({ call, slots, facts, identifier }: Evidence): Candidate[] {
  if (!identifier || isObject(call.json)) return []
  const from: Json = { lastRecord: pointerOf(identifier) }
  const given = slots.filter(({ name }) => /after/.test(name) && CURSOR_PARAM.test(name)).map(({ path }) => path)
  const paths = [
    ...given,
    ...['starting_after', 'after', 'before', 'since_id', 'after_id'].map((name) => ['query', name]),
  ]
  const clue = facts.hasMore && `There is a flag at ${describeSign(facts.hasMore)}, but no cursor`
  return paths.map((path) => sentAt(path, { type: 'cursor', from }, `The last record's ${identifier.join('.')}`, clue))
}
