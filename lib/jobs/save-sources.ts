import { liftCredentials } from '../builder/lift-credentials'
import { misplacedSecrets } from '../builder/secret-places'
import { secretsIn } from '../builder/secrets'
import { DEMO_TOKEN } from '../demo/handle'
import { DEMO_NAME, DEMO_SOURCE } from '../demo/source'
import { stringifyJson } from '../json/stringify'
import type { Json } from '../json/value'
import { DEVELOPMENT_SUFFIX, hasEnvironments, settingsIn } from '../model/environments'
import { InletError } from '../model/errors'
import { parseSource } from '../model/parse'
import { readYaml } from '../model/read-yaml'
import { ENVIRONMENTS, type Environment } from '../model/schema/environment'
import { deleteSecret, listSecretNames } from '../store/secrets'
import { createSource, getSource, getSourceByName, type StoredSource, saveSource } from '../store/sources'
import { deployIfSingle } from './deploy'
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
  await checkSchemas(name, yaml)
  const source = await createSource({ name, yaml })
  await enterSecrets(source.id, yaml, { ...secrets, ...liftedIn(yaml, lifted) })
  if (source.hasEnvironments) await enterSecrets(source.id, yaml, liftedIn(yaml, lifted, 'production'), 'production')
  return deployIfSingle(source)
}

/** Stores the next version, if its text is valid. The source takes the name that the text gives it. */
export async function saveVersion(id: string, text: string, baseVersion: number): Promise<StoredSource> {
  const taken = await Promise.all(ENVIRONMENTS.map((environment) => listSecretNames(id, environment)))
  const { name, yaml, lifted } = admit(text, `${(await getSource(id))?.name}.yaml`, taken.flat())
  await checkSchemas(name, yaml, id)
  const environments = hasEnvironments(yaml) ? ENVIRONMENTS : (['production'] as const)
  // The secrets go first, so that no version names one that was lost.
  for (const environment of environments) await enterSecrets(id, yaml, liftedIn(yaml, lifted, environment), environment)
  const saved = await saveSource(id, { name, yaml, baseVersion }).catch(async (error) => {
    for (const environment of environments)
      for (const secret of Object.keys(lifted)) await deleteSecret(id, secret, environment)
    throw error
  })
  return deployIfSingle(saved)
}

/** A credential that was written under one environment stays out of the other. */
function liftedIn(yaml: string, lifted: Record<string, string>, environment: Environment = 'development') {
  if (!hasEnvironments(yaml)) return lifted
  const used = secretsIn(stringifyJson(settingsIn(readYaml(yaml, '').value, environment) as Json))
  return Object.fromEntries(Object.entries(lifted).filter(([name]) => used.includes(name)))
}

/** A source named shop_dev and the development environment of shop would share their tables. */
async function checkSchemas(name: string, yaml: string, id?: string): Promise<void> {
  const longer = hasEnvironments(yaml) ? await getSourceByName(name + DEVELOPMENT_SUFFIX) : null
  const shorter = name.endsWith(DEVELOPMENT_SUFFIX)
    ? await getSourceByName(name.slice(0, -DEVELOPMENT_SUFFIX.length))
    : null
  const other = longer ?? (shorter?.hasEnvironments ? shorter : null)
  if (!other || other.id === id) return
  const message = `This source and ${other.name} would both load into the schema ${longer?.name ?? name}.`
  throw new InletError({ code: 'usage', message, fix: 'Rename one of them.' })
}

export async function findOrAddDemo(): Promise<StoredSource> {
  return (await getSourceByName(DEMO_NAME)) ?? addSource(DEMO_SOURCE, { token: DEMO_TOKEN })
}
