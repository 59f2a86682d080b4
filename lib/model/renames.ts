import type { TableConfig } from './schema/table'
import { parsePath, pointerOf } from './syntax/path'

/** The JSON Pointer that an entry of `rename` gives. One that gives a column's former name has none. */
export function fieldAt(text: string): string | undefined {
  const { steps, many } = parsePath(text)
  return /^[/$]/.test(text) && !many ? pointerOf(steps as string[]) : undefined
}

/** The names that `rename` gives, by field. */
export function renamedFieldsOf({ rename = {} }: TableConfig): Map<string, string> {
  return new Map(
    Object.entries(rename).flatMap(([name, from]) => {
      const field = fieldAt(from)
      return field === undefined ? [] : [[field, name]]
    }),
  )
}

/** The declared column that once had this name. It may have been renamed more than once since. */
export function currentNameOf({ rename = {}, columns, add }: TableConfig, former: string): string | undefined {
  const declared = { ...columns, ...add }
  const names = new Set([former])
  for (const name of names) {
    if (Object.hasOwn(declared, name)) return name === former ? undefined : name
    for (const [next, from] of Object.entries(rename)) if (from === name) names.add(next)
  }
  return undefined
}
