'use server'
import { z } from 'zod'
import { ofDraft, ofSource } from '@/app/_server/inputs'
import { action } from '@/app/_server/serve'
import { readEndpoint, writeSource } from '@/lib/builder/from-url'
import { cancelRuns, startRun } from '@/lib/jobs/background-runs'
import { addSource, findOrAddDemo, saveVersion } from '@/lib/jobs/save-sources'
import { variableName } from '@/lib/model/schema/values'
import { setSecret } from '@/lib/store/secrets'
import { deleteSource as removeSource } from '@/lib/store/sources'

const ofSync = ofSource.extend({ sync: z.string() })
// The page polls for what becomes of a run.
const noRefresh = { refresh: false }

export const createFromUrl = action(
  z.object({ url: z.string().max(16_000), name: z.string() }),
  async ({ url, name }) => {
    const endpoint = readEndpoint(url)
    const { id } = await addSource(writeSource({ ...endpoint, name: name || endpoint.name }), endpoint.secrets)
    return `/sources/${id}`
  },
)

export const openDemo = action(z.object({}), async () => `/sources/${(await findOrAddDemo()).id}?sync=orders`)

export const saveSource = action(
  ofDraft.extend({ base: z.int() }),
  async ({ id, text, base }) => (await saveVersion(id, text, base)).version,
)

export const deleteSource = action(ofSource, async ({ id }) => {
  cancelRuns(id)
  await removeSource(id)
  return '/'
})

export const storeSecret = action(
  ofSource.extend({ name: variableName, value: z.string().max(100_000) }),
  ({ id, name, value }) => setSecret(id, name, value),
)

export const startSync = action(ofSync, ({ id, sync }) => startRun(id, sync), noRefresh)

export const cancelSync = action(ofSync, async ({ id, sync }) => cancelRuns(id, sync), noRefresh)
