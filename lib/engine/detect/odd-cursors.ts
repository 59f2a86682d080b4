// Cursors that are not a plain value in a parameter: objects, headers, and those that go to another endpoint.
import { isObject, type Json } from '../../json/value'
import { methodOf } from '../../model/all-calls'
import { pointerOf } from '../../model/syntax/path'
import { looksLikeLink } from '../paginate/signs'
import { type Candidate, type Evidence, sentAt } from './candidate'
import { plain } from './clues'
import { cursorsIn, phrasesFor } from './cursors'
import { describeSign, keyOf, readingOf } from './facts'
import { guessPaths, placesFor } from './guesses'

const COMPOUND =
  /^(next|last).*(key|cursor|token|position|page|indexes)$|^(cursor|next|searchafter|after(key)?|continuation)$/

/** A JSON body can carry an object or a list back whole. Otherwise an object's keys may be the parameters. */
export function byObjects({ call, slots, body, recordsPath }: Evidence): Candidate[] {
  function visit(value: Json | undefined, keys: string[]): { keys: string[]; value: Json }[] {
    if (pointerOf(keys) === recordsPath || keys.length > 3) return []
    const isCompound = isObject(value) || (Array.isArray(value) && value.length > 1)
    if (isCompound && COMPOUND.test(plain(keys.at(-1) ?? ''))) return [{ keys, value }]
    return isObject(value) ? Object.entries(value).flatMap(([key, field]) => visit(field, [...keys, key])) : []
  }
  return visit(body, [])
    .slice(0, 1)
    .flatMap(({ keys, value }) => {
      const [key, from] = [keys.at(-1) ?? '', pointerOf(keys)]
      const starts = key.match(/key$/i) ? ['exclusive start key', 'start key'] : []
      const [paginate, clue] = [{ type: 'cursor', from }, `There is a cursor at ${from}`]
      const names =
        isObject(value) && !Object.values(value).some((each) => isObject(each) || looksLikeLink(each))
          ? Object.keys(value)
          : []
      const edits = names.map((name) => ({
        path: placesFor(call, name)[0] ?? [],
        value: `{{ page ? page.${name} : null }}`,
      }))
      const isSpread =
        names.length > 1 &&
        names.every((name) => /^[a-z_]\w*$/i.test(name) && !slots.some((slot) => slot.name === plain(name)))
      const spread = {
        paginate,
        edits,
        path: [],
        summary: `Cursor from ${from}, sent as ${names.join(' and ')}`,
        clue: `${clue}, in parts`,
      }
      const whole = guessPaths(call, [...starts, ...phrasesFor(key), 'cursor', 'after', 'search after'], key)
        .filter(([place]) => place === 'json')
        .map((path) => sentAt(path, paginate, `Cursor from ${from}`, clue))
      return isSpread ? [...whole, spread] : whole
    })
}

/** A header may go back as itself, or as `Range` does for `Next-Range`. */
export function byHeaders({ signs }: Evidence): Candidate[] {
  return cursorsIn(signs)
    .filter(({ place }) => /^[\w-]+$/.test(place) && /continu|cursor|range|token|marker/.test(place))
    .slice(0, 1)
    .flatMap((sign) =>
      [...new Set([sign.place.replace('next-', ''), sign.place])].map((name) =>
        sentAt(
          ['headers', name],
          { type: 'cursor', from: readingOf(sign) },
          `Cursor from ${describeSign(sign)}`,
          `The header ${sign.place} may go back as a header`,
        ),
      ),
    )
}

/** `list_folder` goes on at `list_folder/continue`, which takes the cursor alone. */
export function byContinuation({ call, signs, facts }: Evidence): Candidate[] {
  const [sign] = cursorsIn(signs)
  const { path = '', json } = call
  // Below any other path, "continue" could be an action.
  const onlyLists = /(^|[/_.])(list|search|query)[^/?]*$/i.test(path)
  if (!sign || !facts.more || !onlyLists || methodOf(call) !== 'POST' || !isObject(json)) return []
  const firstOnly = Object.entries(json)
    .filter(([, value]) => !JSON.stringify(value).match(/\{\{|\}\}/))
    .map(([key, value]) => ({ path: ['json', key], value: `{{ page ? null : ${JSON.stringify(value)} }}` }))
  const version = /_v\d+$/.exec(path)?.[0] ?? ''
  const onward = version ? `page ? '/continue${version}' : '${version}'` : "page ? '/continue' : ''"
  return [
    {
      paginate: { type: 'cursor', from: readingOf(sign) },
      edits: [
        { path: ['path'], value: `${path.slice(0, path.length - version.length)}{{ $raw(${onward}) }}` },
        ...firstOnly,
        { path: ['json', keyOf(sign)], value: '{{ page }}' },
      ],
      path: [],
      summary: `Cursor from ${describeSign(sign)}, sent to "continue" below the path`,
      clue: `The cursor at ${describeSign(sign)} may go to another endpoint`,
    },
  ]
}
