import { checkInputs } from '../engine/context'
import { isDated } from '../model/dated'
import { InletError } from '../model/errors'
import { DESTINATION } from '../model/names'
import { checkSource, parseSource } from '../model/parse'
import type { Source } from '../model/schema/source'
import { getSource, listSources, type StoredSource, sourceIsGone } from '../store/sources'
import { type SyncSettings, storeDeployment } from '../store/syncs'
import { prepare } from './prepare'

/**
 * Puts a version in production: by default the latest, or an older one to roll back. It is refused if production
 * lacks a secret that it needs; `enterSecrets(id, text, values, 'production')` stores those. Gives the version.
 */
export async function deploy(sourceId: string, wanted?: number): Promise<number> {
  const stored = await getSource(sourceId)
  if (!stored) throw sourceIsGone()
  const version = wanted ?? stored.version
  if (!stored.hasEnvironments && version !== stored.version) {
    const message = `${stored.name} has one environment, which always runs its latest version.`
    throw new InletError({ code: 'usage', message, fix: 'Save the older text again, or add "environments".' })
  }
  const { file, inputs } = await prepare(sourceId, { environment: 'production', version })
  for (const part of [DESTINATION, ...Object.keys(file.source.syncs).map((sync) => ({ sync }))])
    checkInputs(file, part, inputs)
  await storeDeployment(sourceId, version, settingsOf(file.source))
  return version
}

/** A source with no environments runs what was saved last. */
export async function deployIfSingle(stored: StoredSource): Promise<StoredSource> {
  if (stored.hasEnvironments) return stored
  const { source } = parseSource(stored.yaml, `${stored.name}.yaml`)
  await storeDeployment(stored.id, stored.version, settingsOf(source), true)
  return { ...stored, deployedVersion: stored.version, deployedAt: new Date() }
}

/** For sources whose process died between saving and deploying. One that no longer parses cannot run anyway. */
export async function deployUndeployed(): Promise<void> {
  for (const stored of await listSources()) {
    if (stored.deployedVersion !== stored.version && checkSource(stored.yaml, '').file) await deployIfSingle(stored)
  }
}

function settingsOf({ syncs, notify }: Source): SyncSettings[] {
  return Object.entries(syncs).map(([name, sync]) => ({
    sync: name,
    schedule: sync.schedule ?? null,
    timezone: sync.timezone ?? null,
    isDated: isDated(sync),
    notifies: Boolean(sync.notify ?? notify),
    after: sync.after ?? [],
    groups: [...new Set(sync.groups)],
  }))
}
