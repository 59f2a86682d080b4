// Records for which the way to them matters: the key that they stand under, or the objects around them.
import { fieldOf, isObject, type Json, type JsonObject } from '../../json/value'
import type { RecordsConfig } from '../../model/schema/format'
import { ANY, parsePath } from '../../model/syntax/path'

interface Match {
  value: Json
  /** What the last `*` over an object stood for. */
  key?: string
  /** The response with only this match's own item of each list, and `inner` in the match's place. */
  around(inner?: Json): Json | undefined
}

/** Undefined if the path is missing. */
export function nestedRecordsOf(body: Json, config: RecordsConfig): Json[] | undefined {
  const { path = '', keyAs, throughLists, aroundAs } = config
  const { steps = [] } = parsePath(path)

  function follow(match: Match, at: number): Match[] | undefined {
    const { value, around } = match
    const step = steps[at]
    if (step === undefined) return [match]
    if (step === ANY && value === null) return []
    if (Array.isArray(value)) {
      const isIndex = step !== ANY && /^-?\d+$/.test(step)
      const items = isIndex ? [value.at(Number(step))].filter((item) => item !== undefined) : value
      if (isIndex ? items.length === 0 : step !== ANY && !(throughLists && at > 0)) return undefined
      return followEach(
        items.map((item) => ({ ...match, value: item })),
        isIndex || step === ANY ? at + 1 : at,
      )
    }
    if (!isObject(value)) return undefined
    if (step === ANY)
      return followEach(
        Object.entries(value).map(([key, item]) => ({ value: item, key, around })),
        at + 1,
      )
    const field = fieldOf(value, step)
    if (field === undefined) return undefined
    const { [step]: _, ...beside } = aroundAs ? value : {}
    const within = (inner?: Json) => around(inner === undefined ? beside : { ...beside, [step]: inner })
    return follow({ ...match, value: field, around: within }, at + 1)
  }

  function followEach(matches: Match[], at: number): Match[] | undefined {
    const found = matches.map((match) => follow(match, at)).filter((each) => each !== undefined)
    return found.length === 0 && matches.length > 0 ? undefined : found.flat()
  }

  function recordsIn({ value, key }: Match): Json[] {
    if (keyAs !== undefined && key === undefined && isObject(value)) return keyedRecordsOf(value, keyAs)
    const records = steps.at(-1) === ANY ? [value] : [value ?? []].flat()
    return keyAs === undefined || key === undefined ? records : records.map((record) => withKey(record, keyAs, key))
  }

  return follow({ value: body, around: (inner) => inner }, 0)?.flatMap((match) => {
    if (aroundAs === undefined) return recordsIn(match)
    const around = match.around() ?? null
    return recordsIn(match).map((record) => ({ ...fieldsOf(record), [aroundAs]: around }))
  })
}

export function keyedRecordsOf(keyed: JsonObject, keyAs: string): Json[] {
  return Object.entries(keyed).map(([key, value]) => withKey(value, keyAs, key))
}

const fieldsOf = (record: Json) => (isObject(record) ? record : { value: record })

/** The key comes first, and a field of the same name gives way to it. */
const withKey = (record: Json, keyAs: string, key: string) => ({
  ...{ [keyAs]: key },
  ...fieldsOf(record),
  [keyAs]: key,
})
