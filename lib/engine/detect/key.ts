import { textOf } from '../../json/stringify'
import type { Json } from '../../json/value'
import { columnNameOf } from '../shape/column-name'
import { fieldsOf, isOwn, plain, type RecordField, singular } from './clues'
import { type Edit, type Proposal, sure, unsure, type Verdict } from './proposal'

const IDENTIFIER = /^(id|uuid|guid|gid|sid|uid|objectid|sysid|recordid|entityid|sha|arn|identifier|pk)$/
const ADDRESS = /^(uri|urn|self|selflink|resourceuri|resourcename)$/
/** Unique by their nature, for the records that they are named after. */
const NATURAL = /^(username|login|sku)$/
const MAYBE = /(id|key|code|sku|slug|number|name|url|uri|href|email|symbol|hash)$/

/** From 3 up, there is more than its being unique to say that the field identifies the record. */
function rankOf(field: RecordField, nouns: string[], links: RecordField[]): number {
  const name = plain(field.keys.at(-1) ?? '')
  if (!isOwn(field, nouns)) return IDENTIFIER.test(name) ? 1 : 0
  const nearness = 1 / (1 + field.keys.length)
  if (name === 'id') return 6 + nearness
  if (IDENTIFIER.test(name)) return 5 + nearness
  const [, before, after] = /^(.{3,}?)(?:uuid|guid|id|key|arn)$|^id(.{3,})$/.exec(name) ?? []
  const thing = before ?? after
  if (thing && nouns.includes(thing)) return 4 + nearness
  // `pageid` in `allpages`, or `FunctionArn` in `functionList`.
  if (thing && nouns.some((noun) => noun.replace(/(list|summary|set|info)$/, '').endsWith(thing))) return 3.5
  if (nouns.includes(name.replace(/(number|code|sid)$/, '')) && MAYBE.test(name)) return 3.3
  if (name === 'key' || ADDRESS.test(name)) return 3.2
  if (NATURAL.test(name) && nouns.some((noun) => /user|member|product|item|variant/.test(noun))) return 3.1
  if (!MAYBE.test(name)) return 0
  // The record's own address ends in it, or it is that address, as `projects/1/topics/a` is for a topic.
  const endsInIt = ({ values }: RecordField) =>
    values.every((each, at) => stepsOf(each).at(-1) === textOf(field.values[at] ?? ''))
  if (links.some(endsInIt)) return 3.1
  if (links.includes(field)) return 3
  return (name.endsWith('id') ? 2 : 1) + nearness
}

const stepsOf = (path: Json | undefined) => (typeof path === 'string' ? path.split('/').filter(Boolean) : [])

/** Whether each value is a path to one of the things that the records are. */
function isOwnAddress(field: RecordField, nouns: string[]): boolean {
  const isNamed = /^(name|url|href|link|path)$/.test(plain(field.keys.at(-1) ?? '')) && isOwn(field, nouns)
  return isNamed && field.values.every((value) => nouns.includes(singular(plain(stepsOf(value).at(-2) ?? ''))))
}

function isUnique({ values }: RecordField): boolean {
  const texts = new Set(values.map((value) => (value == null || typeof value === 'boolean' ? '' : textOf(value))))
  return texts.size === values.length && !texts.has('')
}

function rankKeys(records: Json[], nouns: string[]) {
  const fields = fieldsOf(records)
  const links = fields.filter((field) => isOwnAddress(field, nouns))
  const named = fields.map((field) => ({ ...field, rank: rankOf(field, nouns, links) }))
  const ranked = named.filter(({ rank }) => rank > 0).sort((a, b) => b.rank - a.rank)
  const [best] = ranked
  // If the field that is named as the id repeats, any other is unique only by chance.
  return { unique: ranked.filter(isUnique), certain: best && best.rank >= 3 && isUnique(best) ? best : undefined }
}

/** The keys that lead to the field that surely identifies a record. */
export const identifierOf = (records: Json[], nouns: string[]) => rankKeys(records, nouns).certain?.keys

export function detectKey(records: Json[], nouns: string[], table: string | undefined): Verdict {
  const { unique, certain } = rankKeys(records, nouns)
  // `table` may be written as a bare name, which a key would replace.
  const keepName: Edit[] = table === undefined ? [] : [{ path: ['table', 'name'], value: table }]
  const proposalOf = ({ keys, values }: RecordField): Proposal => {
    const column = columnNameOf(keys)
    const seen =
      values.length > 1 ? `is different in each of the ${values.length} records seen` : "is named as the record's id"
    return {
      summary: column,
      reason: `"${column}" ${seen}.`,
      edits: [...keepName, { path: ['table', 'key'], value: [column] }],
    }
  }
  const proposals = unique.slice(0, 5).map(proposalOf)
  if (certain) return sure('likely', proposalOf(certain), proposals.slice(1))
  return unsure(
    unique.length > 0 ? 'No field is both named as an id and unique.' : 'No field identifies a record.',
    proposals,
  )
}
