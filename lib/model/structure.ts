// What the schemas cannot see: zod passes over a key named __proto__, and follows nesting until the stack ends.
import type { KeyPath, Problem } from './errors'
import type { Locate } from './source-file'

const MOST_LEVELS = 200

/** The first problem only, since a value that contains itself has no end of them. */
export function checkStructure(value: unknown, locate: Locate, path: KeyPath = []): Problem | undefined {
  if (typeof value !== 'object' || value === null) return undefined
  const problemAt = (at: KeyPath, message: string, fix: string): Problem => {
    return { code: 'invalid_source', message, fix, place: locate(...at) }
  }
  if (path.length >= MOST_LEVELS) {
    const fix = 'Check that no alias stands inside its own anchor. A deep request body can be text, under "body".'
    return problemAt(path, `This is nested more than ${MOST_LEVELS} levels deep.`, fix)
  }
  for (const [key, child] of Object.entries(value)) {
    const below = [...path, Array.isArray(value) ? Number(key) : key]
    const problem =
      key === '__proto__'
        ? problemAt(below, 'The name "__proto__" is reserved.', 'Choose another. To send it, use "path" or "body".')
        : checkStructure(child, locate, below)
    if (problem) return problem
  }
  return undefined
}
