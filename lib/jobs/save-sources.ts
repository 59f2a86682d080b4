import { DEMO_TOKEN } from '../demo/handle'
import { DEMO_NAME, DEMO_SOURCE } from '../demo/source'
import { parseSource } from '../model/parse'
import { setSecret } from '../store/secrets'
import { createSource, getSource, getSourceByName, type StoredSource, saveSource } from '../store/sources'

/** Stores a new source, if its text is valid, with its secrets. */
export async function addSource(yaml: string, secrets: Record<string, string>): Promise<StoredSource> {
  const { name } = parseSource(yaml, 'source.yaml').source
  const source = await createSource({ name, yaml })
  for (const [name, value] of Object.entries(secrets)) await setSecret(source.id, name, value)
  return source
}

/** Stores the next version, if its text is valid. The source takes the name that the text gives it. */
export async function saveVersion(id: string, yaml: string, baseVersion: number): Promise<StoredSource> {
  const { name } = parseSource(yaml, `${(await getSource(id))?.name}.yaml`).source
  return saveSource(id, { name, yaml, baseVersion })
}

export async function findOrAddDemo(): Promise<StoredSource> {
  return (await getSourceByName(DEMO_NAME)) ?? addSource(DEMO_SOURCE, { token: DEMO_TOKEN })
}
