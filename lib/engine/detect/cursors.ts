// The cursors that a response may hold, and the names under which they may go back.
import { textOf } from '../../json/stringify'
import { isObject } from '../../json/value'
import { pointerOf } from '../../model/syntax/path'
import { isBlank } from '../paginate/read'
import { looksLikeLink, NEXT_CURSOR, NEXT_LINK, type Sign } from '../paginate/signs'
import { type Candidate, type Evidence, sentAt } from './candidate'
import { CURSOR_PARAM, plain } from './clues'
import { describeSign, groupOf, isSmallNumber, keyOf, readingOf } from './facts'
import { guessPaths, wordsOf } from './guesses'

const CURSOR_WORD = /cursor|continu|bookmark|scroll|marker|next|(pag|resum)\w*\.?(token|key|state)$|(after|offset)$/
const BACKWARDS = /prev|before|start(cursor|token)|first|self|current|sync/
/** These may be credentials, which are not to be put in a URL on a guess. */
const PRIVATE = /auth|token|jwt|csrf|secret|session|password|signature|apikey/
const USUAL_NAMES = [
  ...['cursor', 'after', 'page token', 'start cursor', 'starting after', 'offset', 'start', 'page', 'next', 'from'],
  ...['pagination token', 'continuation token', 'next token', 'page cursor', 'marker', 'token', 'start after'],
]
const AFTER_RECORD = [
  ...['starting after', 'after', 'before', 'since id', 'after id', 'since', 'cursor', 'marker', 'start after'],
  ...['before id', 'last id', 'from id', 'max id', 'id after', 'id gt', 'page after'],
]

/** From 2 up, its name says that it is a cursor. At 1, it is only a value that could be one. */
function rankOf(sign: Sign): number {
  const { name, value } = sign
  if (isBlank(value) || typeof value === 'boolean' || looksLikeLink(value)) return 0
  if (BACKWARDS.test(name.replace(/next\.?(page)?start/, ''))) return 0
  if (NEXT_CURSOR.test(name) || NEXT_LINK.test(name)) return 3
  if (isSmallNumber(sign)) return /next|cursor|lastid/.test(name) ? 2 : 0
  if (CURSOR_WORD.test(name)) return 2
  return /^\S{6,}$/.test(textOf(value)) && /\d|.[A-Z].*[A-Z]/.test(textOf(value)) && !PRIVATE.test(name) ? 1 : 0
}

/** `next_page_token` may go back as `page_token`, as itself or as `token`, and `last_key` as `start_key`. */
function phrasesFor(key: string): string[] {
  const words = wordsOf(key)
  const endings = words.map((_, index) => words.slice(index).join(' '))
  const [whole = '', rest] = endings
  if (!rest || !/^(next|last|end) /.test(whole)) return endings
  return [rest, ...endings, ...['start', 'after', 'from'].map((word) => `${word} ${rest}`)]
}

export function byCursors({ call, slots, signs }: Evidence): Candidate[] {
  const ranked = signs
    .filter(rankOf)
    .sort((a, b) => rankOf(b) - rankOf(a) || textOf(b.value).length - textOf(a.value).length)
  return ranked.slice(0, 3).flatMap((sign) => {
    const key = keyOf(sign)
    const phrases = phrasesFor(key)
    // A page number or an offset can be fetched ahead, so it is better taken as one.
    const isCounted = isSmallNumber(sign) && /page|offset/i.test(key)
    const clue = rankOf(sign) > 1 && !isCounted ? `There is a cursor at ${describeSign(sign)}` : undefined
    const at = (path: string[], more = {}) =>
      sentAt(path, { type: 'cursor', from: readingOf(sign), ...more }, `Cursor from ${describeSign(sign)}`, clue)
    const given = slots.filter(({ name }) => CURSOR_PARAM.test(name) || phrases.some((each) => plain(each) === name))
    return [
      ...given.map(({ path, text }) => at(path, text === '*' ? { initial: '*' } : {})),
      ...guessPaths(call, [...phrases.filter((each) => each !== 'next'), ...USUAL_NAMES], key, groupOf(sign)).map(
        (path) => at(path),
      ),
    ]
  })
}

export function byLastRecord({ call, slots, facts, identifier, lastRecord }: Evidence): Candidate[] {
  const own = Object.keys(isObject(lastRecord) ? lastRecord : {}).find((key) => /cursor$|pag.*token$/i.test(key))
  const keys = own ? [own] : identifier
  if (!keys) return []
  const given = slots.filter(({ name }) => /after/.test(name) && CURSOR_PARAM.test(name)).map(({ path }) => path)
  const clue = facts.hasMore && `There is a flag at ${describeSign(facts.hasMore)}, but no cursor`
  return [...given, ...guessPaths(call, AFTER_RECORD, keys.at(-1) ?? '')].map((path) =>
    sentAt(
      path,
      { type: 'cursor', from: { lastRecord: pointerOf(keys) } },
      `The last record's ${keys.join('.')}`,
      clue,
    ),
  )
}
