import { z } from 'zod'
import { completeImport, reviewImport } from '@/lib/builder/review-import'
import { MAX_SECRET_LENGTH, secretsIn } from '@/lib/builder/secrets'
import { paramsOfLine } from '@/lib/importers/dataworks/parameter-line'
import { unlessEmpty } from '@/lib/importers/origins'
import { deploy } from '@/lib/jobs/deploy'
import { addSource, saveVersion } from '@/lib/jobs/save-sources'
import { enterSecrets, releaseSecrets } from '@/lib/jobs/secrets'
import { inEnvironment } from '@/lib/model/environments'
import { formatProblem, InletError, type Problem } from '@/lib/model/errors'
import { parseSource } from '@/lib/model/parse'
import { variableName } from '@/lib/model/schema/values'
import * as store from '@/lib/store/sources'
import { listSyncs } from '@/lib/store/syncs'
import { inputFiles } from '../inputs'
import { endpoint } from './endpoint'
import { environment, ofSource, runStatus, sourceNamed, time } from './shapes'

const summary = z.object({
  name: z.string(),
  version: z.number(),
  deployedVersion: z.number().nullable(),
  hasEnvironments: z.boolean(),
  updatedAt: time,
})
const missingSecrets = z.array(z.string()).describe('Secrets that the latest version names, and production cannot use.')
const sync = z.object({
  sync: z.string(),
  schedule: z.string().nullable(),
  paused: z.boolean(),
  nextRunAt: time.nullable(),
  lastRunId: z.string().nullable(),
  lastStatus: runStatus.nullable(),
  lastSuccessAt: time.nullable(),
  active: z.object({ id: z.string(), status: runStatus }).nullable(),
})

async function missingSecretsOf({ id, yaml }: store.StoredSource): Promise<string[]> {
  const { secrets } = await releaseSecrets(id, yaml, 'production')
  return secretsIn(yaml).filter((name) => !Object.hasOwn(secrets, name))
}

export const listSources = endpoint(
  {
    method: 'GET',
    path: '/api/v1/sources',
    summary: 'List sources',
    input: z.strictObject({}),
    output: z.object({ sources: z.array(summary) }),
  },
  async () => ({ sources: await store.listSources() }),
)

export const getSource = endpoint(
  {
    method: 'GET',
    path: '/api/v1/sources/{source}',
    summary: 'Get source, with the status of its syncs in production',
    input: ofSource,
    output: summary.extend({ missingSecrets, syncs: z.array(sync) }),
  },
  async ({ source }) => {
    const stored = await sourceNamed(source)
    return {
      ...stored,
      missingSecrets: await missingSecretsOf(stored),
      syncs: await listSyncs({ sourceId: stored.id }),
    }
  },
)

export const exportSource = endpoint(
  {
    method: 'GET',
    path: '/api/v1/sources/{source}/export',
    summary: 'Export source, without its secrets',
    input: ofSource,
    output: z.string(),
    text: 'application/yaml',
  },
  async ({ source }) => (await sourceNamed(source)).yaml,
)

export const importSource = endpoint(
  {
    method: 'POST',
    path: '/api/v1/sources',
    summary: 'Import source',
    input: z.strictObject({
      files: inputFiles,
      name: z.string().optional().describe('The name of the source, in place of what the files say.'),
      url: z.string().optional().describe("For another tool's files: the base URL, in place of theirs."),
      endpoints: z.string().optional().describe('For OpenAPI: the endpoints to import, with commas between.'),
      assignments: z.string().optional().describe('For DataWorks: scheduling parameters, with spaces between.'),
      replace: z.stringbool().default(false).describe('Save it as the next version, if a source has its name.'),
    }),
    output: z.object({
      source: z.string(),
      version: z.number(),
      missingSecrets,
      missingParams: z.array(z.string()).optional().describe('Parameters that have no value, if any.'),
      warnings: z.array(z.string()).optional().describe('What was guessed or changed, if anything, with its line.'),
    }),
  },
  async ({ files, name: wanted, url, endpoints, assignments, replace }) => {
    const { source, problems, omitted, warnings } = await reviewImport(files, {
      url,
      endpoints: endpoints?.split(','),
      params: paramsOfLine(assignments),
    })
    const [first, ...rest] = [...problems, ...omitted] as [Problem, ...Problem[]]
    if (!source) throw new InletError({ ...first, message: [first.message, ...rest.map(formatProblem)].join('\n') })
    if (omitted.length > 0)
      throw new InletError({
        code: 'invalid_source',
        message: ['The import is incomplete, so nothing was saved.', ...omitted.map(formatProblem)].join('\n'),
        fix: 'Convert the files with "inlet import", complete the result, and send that.',
        place: first.place,
      })
    const name = wanted ?? source.name
    const yaml = completeImport(source.text, { name, params: {} })
    const old = await store.getSourceByName(name)
    if (old && !replace)
      throw new InletError({
        code: 'busy',
        message: `There is already a source named "${name}".`,
        fix: 'Add ?replace=true to save this as its next version.',
      })
    const stored =
      old?.yaml === yaml ? old : await (old ? saveVersion(old.id, yaml, old.version) : addSource(yaml, source.secrets))
    if (old) await enterSecrets(old.id, yaml, source.secrets)
    return {
      source: stored.name,
      version: stored.version,
      missingSecrets: await missingSecretsOf(stored),
      missingParams: unlessEmpty(source.needs.params.map(({ name }) => name)),
      warnings: unlessEmpty(warnings.map(formatProblem)),
    }
  },
)

export const setSecret = endpoint(
  {
    method: 'PUT',
    path: '/api/v1/sources/{source}/secrets/{name}',
    summary: 'Set secret',
    input: ofSource.extend({
      name: variableName,
      value: z.string().min(1).max(MAX_SECRET_LENGTH),
      environment: environment.default('production'),
    }),
    output: z.object({ missingSecrets }),
  },
  async ({ source, name, value, environment }) => {
    const stored = await sourceNamed(source)
    // This refuses an environment that the source does not have.
    inEnvironment(parseSource(stored.yaml, `${source}.yaml`), environment)
    await enterSecrets(stored.id, stored.yaml, { [name]: value }, environment)
    return { missingSecrets: await missingSecretsOf(stored) }
  },
)

export const deploySource = endpoint(
  {
    method: 'POST',
    path: '/api/v1/sources/{source}/deploy',
    summary: 'Deploy source',
    input: ofSource.extend({ version: z.int32().min(1).optional().describe('Default: the latest.') }),
    output: z.object({ deployedVersion: z.number() }),
  },
  async ({ source, version }) => ({ deployedVersion: await deploy((await sourceNamed(source)).id, version) }),
)
