import { textOf } from '../../json/stringify'
import type { Json } from '../../json/value'
import { columnNameOf } from '../shape/column-name'
import { fieldsOf, isOwn, plain, type RecordField } from './clues'
import { type Edit, type Proposal, sure, unsure, type Verdict } from './proposal'

const IDENTIFIER = /^(id|uuid|guid|gid|sid|uid|objectid|sysid|recordid|entityid|sha|arn)$/
/** Unique by their nature, for the records that they are named after. */
const NATURAL = /^(username|login|sku)$/
const MAYBE = /(id|key|code|sku|slug|number|name|url|uri|email|symbol|hash)$/

/** From 3 up, the name alone says that the field identifies the record. */
function rankOf(field: RecordField, nouns: string[]): number {
  const name = plain(field.keys.at(-1) ?? '')
  if (!isOwn(field, nouns)) return IDENTIFIER.test(name) ? 1 : 0
  const nearness = 1 / (1 + field.keys.length)
  if (name === 'id') return 5 + nearness
  if (IDENTIFIER.test(name)) return 4 + nearness
  if (nouns.some((noun) => ['id', 'uuid', 'key'].some((ending) => name === noun + ending))) return 3 + nearness
  if (name === 'key') return 3
  if (NATURAL.test(name) && nouns.some((noun) => /user|member|product|item|variant/.test(noun))) return 3
  return MAYBE.test(name) ? (name.endsWith('id') ? 2 : 1) + nearness : 0
}

function isUnique({ values }: RecordField): boolean {
  const texts = new Set(values.map((value) => (value == null || typeof value === 'boolean' ? '' : textOf(value))))
  return texts.size === values.length && !texts.has('')
}

function rankKeys(records: Json[], nouns: string[]) {
  const named = fieldsOf(records).map((field) => ({ ...field, rank: rankOf(field, nouns) }))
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
