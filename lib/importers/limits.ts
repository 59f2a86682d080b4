import type { Problem } from '../model/errors'

const MOST_FILES = 200
export const MOST_IMPORT_BYTES = 32_000_000

/** Why files of these sizes cannot be imported together, if so. */
export function refuseSize(sizes: number[]): Problem | undefined {
  const isTooLarge = sizes.reduce((sum, size) => sum + size, 0) > MOST_IMPORT_BYTES
  if (!isTooLarge && sizes.length <= MOST_FILES) return undefined
  const message = isTooLarge ? 'An import takes at most 32 MB.' : `An import takes at most ${MOST_FILES} files.`
  return { code: 'limit', message, fix: 'Import the files of one source at a time.' }
}
