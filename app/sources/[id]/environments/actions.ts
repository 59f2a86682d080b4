'use server'
import { z } from 'zod'
import { environmentName, ofSource } from '@/app/_server/inputs'
import { action } from '@/app/_server/serve'
import { MAX_SECRET_LENGTH } from '@/lib/builder/secrets'
import { deploy } from '@/lib/jobs/deploy'
import { enterSecrets } from '@/lib/jobs/secrets'
import { variableName } from '@/lib/model/schema/values'
import { deleteSecret } from '@/lib/store/secrets'
import { getSourceVersion, sourceIsGone } from '@/lib/store/sources'

const ofVersion = ofSource.extend({ version: z.int32() })

export const deployVersion = action(ofVersion, ({ id, version }) => deploy(id, version))

/** The secrets are tied to the addresses that this version has in this environment. */
export const storeEnvironmentSecrets = action(
  ofVersion.extend({
    environment: environmentName,
    secrets: z.record(variableName, z.string().max(MAX_SECRET_LENGTH)),
  }),
  async ({ id, version, environment, secrets }) => {
    const text = await getSourceVersion(id, version)
    if (text === null) throw sourceIsGone()
    await enterSecrets(id, text, secrets, environment)
  },
)

export const removeEnvironmentSecret = action(
  ofSource.extend({ environment: environmentName, name: variableName }),
  ({ id, name, environment }) => deleteSecret(id, name, environment),
)
