// A field that is not named as the record's id may be unique only by chance. It takes more to be the key.
import { plain } from './clues'
import { isOwn, isUnique, type RecordField, textsOf, varietyOf } from './fields'
import { HAPPENINGS, isLink, isSomeId, isTerm, PEOPLE, type Subject } from './key-ranks'
import { spellingOf } from './spellings'

/** Such a word does not say what the records are. */
const VAGUE = /^(data|datum|item|result|record|row|value|entry|hit|doc|element|object|content|node|edge|api|v\d.*|)$/
/** Such a word before "id" names no other thing. */
const QUALIFIER = /^(distinct|unique|global|public|primary|canonical|resource|asset|document|entry|item)$/
/** Each of these is about a person or a product, which the next one may be about too. */
const DEALINGS = /(order|invoice|payment|sale|purchase|booking|review|comment|ticket|line|response|submission|refund)$/
const OF_A_PERSON = /^(username|login|handle|email(address)?)$/

/** Whether a field's name, place or values say that it stands for the record itself. */
export function isOwnIdentity(field: RecordField, { nouns, fields }: Subject): boolean {
  const { name, owners } = field
  const own = fields.filter((each) => isOwn(each, nouns))
  const leads = own.find((each) => varietyOf(each) > 1 && !spellingOf(each)) === field
  const are = (kind: RegExp) => nouns.some((noun) => kind.test(noun))

  // Where a document is, but not where a firm has its home page.
  if (isLink(field)) return own.some((each) => /^(title|headline)$/.test(each.name))
  if (/^(doi|(tx|transaction)?(hash|digest|signature))$/.test(name)) return true
  if (owners.some((owner) => /^ident/i.test(owner))) return true
  const thing = /^(.+?)(?:uu|gu)?(?:id|key|arn|number|num|code|ref|reference|slug|symbol|sku)$/.exec(name)?.[1]
  if (thing && (isSomeId(field) || isTerm(field))) {
    const isSameKind =
      (are(PEOPLE) && /^(person|user|employee|member)$/.test(thing)) ||
      (are(HAPPENINGS) && /^(event|log)$/.test(thing)) ||
      nouns.some((noun) => abbreviates(thing, noun))
    const isAnyKind = nouns.every((noun) => VAGUE.test(noun)) && !PEOPLE.test(thing)
    return nouns.includes(thing) || (leads && (isSameKind || isAnyKind || (QUALIFIER.test(thing) && !are(DEALINGS))))
  }
  if (are(DEALINGS)) return leads && /^(number|token)$/.test(name)
  if (OF_A_PERSON.test(name)) return leads || are(PEOPLE)
  if (isTerm(field) || nouns.includes(name)) return true
  return leads && isForMachines(field)
}

/** `txn` for a transaction, but not `job` for a job's run. */
const abbreviates = (short: string, word: string) =>
  short.length <= 4 && !word.includes(short) && new RegExp(`^${[...short].join('.*')}`).test(word)

/** `eu-west-2` is chosen to be unique, and `Springfield` is not. */
const isForMachines = (field: RecordField) =>
  textsOf(field).every((text) => !/\s/.test(text)) && textsOf(field).some((text) => !/^\p{Lu}\p{Ll}+$/u.test(text))

/** The fields that a record's link ends in, as `/2024/b/17` does in a year, a kind and a number. */
export function partsOfLink(link: RecordField, { nouns, fields }: Subject): RecordField[] | undefined {
  const paths = textsOf(link).map((text) => text.replace(/\/?([?#].*)?$/, '').split('/'))
  const own = fields.filter((field) => field !== link && isOwn(field, nouns))
  const parts: RecordField[] = []
  for (let back = 1; back <= 4; back++) {
    const part = own.find((field) =>
      textsOf(field).every((text, at) => text && plain(text) === plain(paths[at]?.at(-back) ?? '')),
    )
    if (!part || parts.includes(part)) break
    parts.unshift(part)
  }
  return parts.length > 1 && varietyOf(...parts) === paths.length ? parts : undefined
}

/** An id inside an object, beside its scheme, is one that people assign. A record that leads with an object id has two. */
export function isOutranked(named: RecordField, { fields }: Subject): boolean {
  const [first] = fields
  const isWrapped = named.keys.length > named.owners.length + 1
  return Boolean(isWrapped && first && first !== named && /(oid|[ug]uid)$/.test(first.name) && isUnique(first))
}
