import { misplacedSecrets } from '../builder/secret-places'
import { DEMO_PATH } from '../demo/handle'
import { DEMO_URL } from '../demo/source'
import { commonsFor } from '../destinations/tables-database'
import type { JsonObject } from '../json/value'
import { inEnvironment } from '../model/environments'
import { InletError } from '../model/errors'
import { type Part, usesOf } from '../model/names'
import { parseSource } from '../model/parse'
import type { Environment } from '../model/schema/environment'
import type { Source } from '../model/schema/source'
import { getDatabase } from '../store/client'
import { getSource, getSourceVersion, type StoredSource, sourceIsGone } from '../store/sources'
import { databaseCommons } from '../warehouse/commons'
import { releaseSecrets } from './secrets'

const WHERE = 'Select Secrets in the outline'

interface Work {
  /** Default: the saved version. */
  draft?: string
  /** The sync or connection that is about to be used. */
  part?: Part
  /** Default: the one in which the builder works. */
  environment?: Environment
  /** A stored version. Default: the latest, or in production the deployed one. */
  version?: number
  /** Given for one run. */
  params?: JsonObject
}

/** What the engine needs to work on a stored source. Stored secrets reach the engine here, and nowhere else. */
export async function prepare(
  sourceId: string,
  { draft, part, environment: wanted, version: given, params }: Work = {},
) {
  const stored = await getSource(sourceId)
  if (!stored) throw sourceIsGone()
  const version = given ?? versionFor(stored, wanted)
  const text = draft ?? (await textOf(stored, version))
  const written = parseSource(text, `${stored.name}.yaml`)
  const [misplaced] = misplacedSecrets(written)
  if (misplaced) throw new InletError(misplaced)
  const environment = wanted ?? (written.source.environments ? 'development' : 'production')
  const file = inEnvironment(written, environment)
  const where = environment === 'production' && stored.hasEnvironments ? "Open the source's production secrets" : WHERE

  const { secrets, withheld } = await releaseSecrets(sourceId, text, environment, params)
  const isWithheld = (name: string) => Object.hasOwn(withheld, name)
  for (const { root, member = '', path } of part ? usesOf(file.source, part) : []) {
    if (root !== 'secrets' || !isWithheld(member)) continue
    throw new InletError({
      code: 'missing_secret',
      message: `The secret "${member}" was not sent. ${withheld[member]}`,
      fix: `${where}, and enter it again.`,
      place: file.locate(...path),
    })
  }
  const inputs = {
    secrets,
    commons: databaseCommons(async () => (await getDatabase()).pool, { sandboxed: true }),
    params: { ...demoParams(file.source), ...params },
    howToSetSecret: (name: string) =>
      isWithheld(name) ? `${withheld[name]} ${where}, and enter it again.` : `${where}, and enter it.`,
  }
  return { version, environment, text, file, inputs: { ...inputs, commons: commonsFor(file, inputs) } }
}

function versionFor(
  { name, version, hasEnvironments, deployedVersion }: StoredSource,
  environment?: Environment,
): number {
  if (environment !== 'production' || !hasEnvironments) return version
  if (deployedVersion !== null) return deployedVersion
  throw new InletError({ code: 'usage', message: `No version of ${name} is in production yet.`, fix: 'Deploy one.' })
}

async function textOf(stored: StoredSource, version: number): Promise<string> {
  const text = version === stored.version ? stored.yaml : await getSourceVersion(stored.id, version)
  if (text !== null) return text
  const message = `${stored.name} has no version ${version}.`
  throw new InletError({ code: 'usage', message, fix: `Choose one from 1 to ${stored.version}.` })
}

/** The demo source names the default port, but means this very app, on whatever port it was started. */
function demoParams({ params }: Source): Record<string, string> {
  const home = process.env.INLET_URL
  return home && params.demo_url === DEMO_URL ? { demo_url: new URL(DEMO_PATH, home).href } : {}
}
