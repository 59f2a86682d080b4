// A secret stays with the addresses that its source named when it was entered.
import { hasEnvironments, settingsIn, withParams } from '../model/environments'
import { InletError, type Problem } from '../model/errors'
import { readYaml } from '../model/read-yaml'
import type { Environment } from '../model/schema/environment'
import { readSecrets, type StoredSecret, setSecret } from '../store/secrets'
import { addressesOf, exposuresOf } from './destinations'
import { wordsOf } from './origin-of'

export interface Release {
  secrets: Record<string, string>
  /** Why each of the others is held back. */
  withheld: Record<string, string>
}

function valuesIn(stored: Map<string, StoredSecret | null>): Record<string, string> {
  return Object.fromEntries([...stored].flatMap(([name, secret]) => (secret ? [[name, secret.value]] : [])))
}

/** The source as it is in one environment, which by default is the builder's. */
function dataOf(text: string, wanted?: Environment): { source: unknown; environment: Environment } {
  const { value, problems } = readYaml(text, 'source.yaml')
  if (problems.length > 0) throw new InletError(problems[0] as Problem)
  const environment = wanted ?? (hasEnvironments(text) ? 'development' : 'production')
  return { source: settingsIn(value, environment), environment }
}

/** Stores secrets for the destinations in `text`, which is the source as the person who enters them sees it. */
export async function enterSecrets(
  sourceId: string,
  text: string,
  entered: Record<string, string>,
  wanted?: Environment,
): Promise<void> {
  const { source, environment } = dataOf(text, wanted)
  const values = { ...valuesIn(await readSecrets(sourceId, environment)), ...entered }
  const addresses = addressesOf(source, values)
  for (const [name, value] of Object.entries(entered))
    await setSecret(
      sourceId,
      name,
      { value, destinations: [...addresses, ...exposuresOf(source, name, values)] },
      environment,
    )
}

/** Sorts a source's secrets into those that `text` may use, and those that must be entered again first. */
export async function releaseSecrets(
  sourceId: string,
  text: string,
  wanted?: Environment,
  params?: object,
): Promise<Release> {
  const { source: written, environment } = dataOf(text, wanted)
  const source = params ? withParams(written, params) : written
  const stored = await readSecrets(sourceId, environment)
  const values = valuesIn(stored)
  const addresses = addressesOf(source, values)
  const release: Release = { secrets: {}, withheld: {} }
  for (const [name, secret] of stored) {
    if (!secret) {
      release.withheld[name] = 'It is damaged, or was encrypted with a key that Inlet no longer has.'
      continue
    }
    // The same host over HTTPS is no stranger.
    const isKnown = (destination: string) =>
      [destination, destination.replace(/^https:/, 'http:')].some((each) => secret.destinations.includes(each))
    const added = [...addresses, ...exposuresOf(source, name, values)].find((destination) => !isKnown(destination))
    if (added === undefined) release.secrets[name] = secret.value
    else release.withheld[name] = `Since it was entered, the source has a new destination: ${wordsOf(added)}.`
  }
  return release
}
