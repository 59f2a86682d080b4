import { existsSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { fileURLToPath } from 'node:url'

/** A path inside the Inlet package. It is searched for, because this module runs from lib/, dist/ and .next/. */
export function packagePath(...parts: string[]): string {
  let folder = dirname(fileURLToPath(import.meta.url))
  while (!existsSync(join(/* turbopackIgnore: true */ folder, 'bin', 'inlet.js'))) {
    if (folder === dirname(folder)) throw new Error('The Inlet package is incomplete: bin/inlet.js is missing.')
    folder = dirname(folder)
  }
  return join(/* turbopackIgnore: true */ folder, ...parts)
}
