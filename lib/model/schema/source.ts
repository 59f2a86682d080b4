import * as z from 'zod'
import { parseCron } from '../syntax/cron'
import { call } from './call'
import { connection, connectionKeys } from './connection'
import { destinationKeys } from './destination'
import { environments } from './environment'
import { json, oneOrMany, parsedBy, sqlName, template, templatedJson, text, timezone, variableName } from './values'

const RESERVED_SCHEMA = /^(_inlet|pg_|information_schema$)/

const params = z.record(variableName, json).default({})

const notify = template.optional().describe('A URL that gets a POST when a run fails, and when the sync recovers.')

export const sync = z.strictObject({
  description: z.string().optional().describe('A note on what the sync is for.'),
  schedule: parsedBy(parseCron).optional().describe('When it runs, as a cron expression such as "0 6 * * *".'),
  timezone: timezone.optional().describe('The time zone of the schedule and of run.date. Default: UTC.'),
  after: oneOrMany(z.array(text)).optional().describe('Syncs of this source after whose success it runs.'),
  groups: oneOrMany(z.array(text)).optional().describe('Names of groups, whose syncs can be started together.'),
  notify,
  params: params.describe("Values for {{ params.NAME }}, over the source's own."),
  state: z
    .record(variableName, templatedJson)
    .optional()
    .describe('Variables that are saved when a run succeeds, with their first values.'),
  calls: z.array(call).min(1).describe('Run in order.'),
})

const MOST_SYNC_CHARACTERS = 200
const syncName = text
  .refine((name) => name.length <= MOST_SYNC_CHARACTERS, `a name has at most ${MOST_SYNC_CHARACTERS} characters`)
  .refine((name) => !/[\p{Cc}\p{Cs}]/u.test(name), 'a name cannot hold a control character')

export const source = z.strictObject({
  name: sqlName
    .refine((name) => !RESERVED_SCHEMA.test(name), 'this name is reserved for a schema of Postgres or Inlet')
    .describe('The Postgres schema in which the tables land.'),
  description: z.string().optional().describe('A note on what the source is for.'),
  ...connectionKeys,
  connections: z.record(text, connection).default({}).describe('More connections, which a call picks by name.'),
  ...destinationKeys,
  params: params.describe('Values for {{ params.NAME }}.'),
  environments: environments.optional().describe('What differs between development and production.'),
  notify,
  syncs: z.record(syncName, sync).default({}).describe('Each sync is run, and published, as a whole.'),
})

export type Source = z.output<typeof source>
export type Sync = z.output<typeof sync>
