import { usesOf } from '../model/names'
import { plural } from '../model/plural'
import type { SourceFile } from '../model/source-file'
import { type FileOptions, readSources } from './source-files'
import { paint, print, printJson, printWarnings } from './terminal'

export async function validate(names: string[], options: FileOptions & { json?: boolean }): Promise<void> {
  const files = await readSources(names, { ...options, env: 'production' })
  printWarnings(files.flatMap(unsetParams))
  const sources = files.map(({ source, locate }) => ({
    file: locate().file,
    name: source.name,
    syncs: Object.keys(source.syncs),
  }))
  if (options.json) return printJson({ ok: true, sources })
  for (const { file, name, syncs } of sources)
    print(`${paint('green', '✓')} ${file} is valid: the source ${name}, with ${plural(syncs.length, 'sync')}`)
}

/** Not a fault of the file, since --param may give them, but more often a mistyped name. */
function unsetParams({ source, locate }: SourceFile): string[] {
  const warnings = Object.entries(source.syncs).flatMap(([name, sync]) =>
    usesOf(source, { sync: name }).flatMap(({ root, member, path }) => {
      if (root !== 'params' || !member || Object.hasOwn({ ...source.params, ...sync.params }, member)) return []
      const { file, line } = locate(...path)
      return `${file}:${line}: The parameter "${member}" has no value, so a run needs --param ${member}=VALUE.`
    }),
  )
  return [...new Set(warnings)]
}
