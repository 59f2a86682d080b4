import { readSources } from './source-files'
import { paint, plural, print, printJson } from './terminal'

export async function validate(names: string[], options: { json?: boolean }): Promise<void> {
  const sources = (await readSources(names)).map(({ source, locate }) => ({
    file: locate().file,
    name: source.name,
    syncs: Object.keys(source.syncs),
  }))
  if (options.json) return printJson({ ok: true, sources })
  for (const { file, name, syncs } of sources)
    print(`${paint('green', '✓')} ${file} is valid: the source ${name}, with ${plural(syncs.length, 'sync')}`)
}
