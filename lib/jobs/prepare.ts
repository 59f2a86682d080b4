import { misplacedSecrets } from '../builder/secret-places'
import { DEMO_PATH } from '../demo/handle'
import { DEMO_URL } from '../demo/source'
import { commonsFor } from '../destinations/tables-database'
import { InletError } from '../model/errors'
import { type Part, usesOf } from '../model/names'
import { parseSource } from '../model/parse'
import type { Source } from '../model/schema/source'
import { getDatabase } from '../store/client'
import { getSource, sourceIsGone } from '../store/sources'
import { databaseCommons } from '../warehouse/commons'
import { releaseSecrets } from './secrets'

const WHERE = 'Select Secrets in the outline'

interface Work {
  /** Default: the saved version. */
  draft?: string
  /** The sync or connection that is about to be used. */
  part?: Part
}

/** What the engine needs to work on a stored source. Stored secrets reach the engine here, and nowhere else. */
export async function prepare(sourceId: string, { draft, part }: Work = {}) {
  const stored = await getSource(sourceId)
  if (!stored) throw sourceIsGone()
  const text = draft ?? stored.yaml
  const file = parseSource(text, `${stored.name}.yaml`)
  const [misplaced] = misplacedSecrets(file)
  if (misplaced) throw new InletError(misplaced)

  const { secrets, withheld } = await releaseSecrets(sourceId, text)
  const isWithheld = (name: string) => Object.hasOwn(withheld, name)
  for (const { root, member = '', path } of part ? usesOf(file.source, part) : []) {
    if (root !== 'secrets' || !isWithheld(member)) continue
    throw new InletError({
      code: 'missing_secret',
      message: `The secret "${member}" was not sent. ${withheld[member]}`,
      fix: `${WHERE}, and enter it again.`,
      place: file.locate(...path),
    })
  }
  const inputs = {
    secrets,
    commons: databaseCommons(async () => (await getDatabase()).pool),
    params: demoParams(file.source),
    howToSetSecret: (name: string) =>
      isWithheld(name) ? `${withheld[name]} ${WHERE}, and enter it again.` : `${WHERE}, and enter it.`,
  }
  return { version: stored.version, text, file, inputs: { ...inputs, commons: commonsFor(file, inputs) } }
}

/** The demo source names the default port, but means this very app, on whatever port it was started. */
function demoParams({ params }: Source): Record<string, string> {
  const home = process.env.INLET_URL
  return home && params.demo_url === DEMO_URL ? { demo_url: new URL(DEMO_PATH, home).href } : {}
}
