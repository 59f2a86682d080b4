import { DEMO_PATH } from '../demo/handle'
import { DEMO_URL } from '../demo/source'
import { parseSource } from '../model/parse'
import type { Source } from '../model/schema/source'
import { getDatabase } from '../store/client'
import { readSecrets } from '../store/secrets'
import { getSource, sourceIsGone } from '../store/sources'
import { databaseCommons } from '../warehouse/commons'

const howToSetSecret = () => 'Select Connection in the outline, and type it into the form.'

/** What the engine needs to work on a stored source: on its saved version, or on a draft of it. */
export async function prepare(sourceId: string, draft?: string) {
  const stored = await getSource(sourceId)
  if (!stored) throw sourceIsGone()
  const file = parseSource(draft ?? stored.yaml, `${stored.name}.yaml`)
  const commons = databaseCommons(async () => (await getDatabase()).pool)
  const inputs = { secrets: await readSecrets(sourceId), commons, params: demoParams(file.source), howToSetSecret }
  return { version: stored.version, file, inputs }
}

/** The demo source names the default port, but means this very app, on whatever port it was started. */
function demoParams({ params }: Source): Record<string, string> {
  const home = process.env.INLET_URL
  return home && params.demo_url === DEMO_URL ? { demo_url: new URL(DEMO_PATH, home).href } : {}
}
