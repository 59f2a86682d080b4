'use server'
import { headers } from 'next/headers'
import { z } from 'zod'
import { draftStamp, ofDraft, ofSource } from '@/app/_server/inputs'
import { action } from '@/app/_server/serve'
import { keysAt, readValues } from '@/lib/builder/edit-yaml'
import { readEndpoint, writeSource } from '@/lib/builder/from-url'
import { endpointOfSample } from '@/lib/builder/place-pasted'
import { completeImport } from '@/lib/builder/review-import'
import { CALLBACK_PATH, MAX_SECRET_LENGTH } from '@/lib/builder/secrets'
import { cancelRuns, startRun } from '@/lib/jobs/background-runs'
import { beginConnect } from '@/lib/jobs/connect'
import { addSource, findOrAddDemo, saveVersion } from '@/lib/jobs/save-sources'
import { enterSecrets } from '@/lib/jobs/secrets'
import { variableName } from '@/lib/model/schema/values'
import { dropDraft } from '@/lib/store/drafts'
import { deleteSecret } from '@/lib/store/secrets'
import { deleteSource as removeSource } from '@/lib/store/sources'

const ofSync = ofSource.extend({ sync: z.string() })
const secrets = z.record(variableName, z.string().max(MAX_SECRET_LENGTH))
// The page polls for what becomes of a run.
const noRefresh = { refresh: false }

/** `fileName` is that of a sample, which names things if nothing was pasted. */
export const createFromPasted = action(
  z.object({ pasted: z.string(), name: z.string(), fileName: z.string().optional() }),
  async ({ pasted, name, fileName }) => {
    const endpoint = fileName && pasted.trim() === '' ? endpointOfSample(fileName) : readEndpoint(pasted)
    const { id } = await addSource(writeSource({ ...endpoint, name: name || endpoint.name }), endpoint.secrets)
    return { id, sync: endpoint.sync }
  },
)

export const createFromImport = action(
  z.object({
    text: z.string(),
    name: z.string(),
    secrets,
    params: z.record(variableName, z.string()),
    unscheduled: z.boolean(),
  }),
  async ({ text, secrets, ...answers }) => {
    const { id, yaml } = await addSource(completeImport(text, answers), secrets)
    const [sync] = keysAt(readValues(yaml), ['syncs'])
    return `/sources/${id}${sync === undefined ? '' : `?${new URLSearchParams({ sync })}`}`
  },
)

export const openDemo = action(z.object({}), async () => `/sources/${(await findOrAddDemo()).id}?sync=orders`)

export const saveSource = action(
  ofDraft.extend({ base: z.int(), stamp: draftStamp }),
  async ({ id, text, base, stamp }) => {
    const { version, yaml } = await saveVersion(id, text, base)
    await dropDraft(id, stamp)
    return { version, text: yaml }
  },
)

export const deleteSource = action(ofSource, async ({ id }) => {
  await cancelRuns(id)
  await removeSource(id)
  return '/'
})

export const storeSecrets = action(ofDraft.extend({ secrets }), ({ id, text, secrets }) =>
  enterSecrets(id, text, secrets),
)

export const removeSecret = action(ofSource.extend({ name: z.string() }), ({ id, name }) => deleteSecret(id, name))

/** Gives the address of the API's authorization page. The server has already checked that Origin is its own. */
export const startConnecting = action(
  ofSource.extend({ connection: z.string().optional() }),
  async ({ id, connection }) => beginConnect(id, connection, `${(await headers()).get('origin')}${CALLBACK_PATH}`),
  noRefresh,
)

export const startSync = action(ofSync, ({ id, sync }) => startRun(id, sync), noRefresh)

export const cancelSync = action(ofSync, async ({ id, sync }) => cancelRuns(id, sync), noRefresh)
