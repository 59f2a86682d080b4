import { liftCredentials } from '../builder/lift-credentials'
import { misplacedSecrets } from '../builder/secret-places'
import { DEMO_TOKEN } from '../demo/handle'
import { DEMO_NAME, DEMO_SOURCE } from '../demo/source'
import { InletError } from '../model/errors'
import { parseSource } from '../model/parse'
import { deleteSecret, listSecretNames } from '../store/secrets'
import { createSource, getSource, getSourceByName, type StoredSource, saveSource } from '../store/sources'
import { enterSecrets } from './secrets'

/** Checks a text, and takes the credentials out of it. */
function admit(text: string, fileName: string, taken: string[]) {
  const file = parseSource(text, fileName)
  const [misplaced] = misplacedSecrets(file)
  if (misplaced) throw new InletError(misplaced)
  const { text: yaml, secrets: lifted } = liftCredentials(text, taken)
  return { name: file.source.name, yaml, lifted }
}

/** Stores a new source, if its text is valid, with its secrets. */
export async function addSource(text: string, secrets: Record<string, string>): Promise<StoredSource> {
  const { name, yaml, lifted } = admit(text, 'source.yaml', Object.keys(secrets))
  const source = await createSource({ name, yaml })
  await enterSecrets(source.id, yaml, { ...secrets, ...lifted })
  return source
}

/** Stores the next version, if its text is valid. The source takes the name that the text gives it. */
export async function saveVersion(id: string, text: string, baseVersion: number): Promise<StoredSource> {
  const { name, yaml, lifted } = admit(text, `${(await getSource(id))?.name}.yaml`, await listSecretNames(id))
  // The secrets go first, so that no version names one that was lost.
  await enterSecrets(id, yaml, lifted)
  try {
    return await saveSource(id, { name, yaml, baseVersion })
  } catch (error) {
    for (const secret of Object.keys(lifted)) await deleteSecret(id, secret)
    throw error
  }
}

export async function findOrAddDemo(): Promise<StoredSource> {
  return (await getSourceByName(DEMO_NAME)) ?? addSource(DEMO_SOURCE, { token: DEMO_TOKEN })
}
