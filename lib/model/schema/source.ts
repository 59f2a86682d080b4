import * as z from 'zod'
import { call } from './call'
import { connection, connectionKeys } from './connection'
import { destinationKeys } from './destination'
import { json, sqlName, templatedJson, text, timezone, variableName } from './values'

const RESERVED_SCHEMA = /^(_inlet|pg_|information_schema$)/

const params = z.record(variableName, json).default({})

export const sync = z.strictObject({
  description: z.string().optional(),
  schedule: text.optional().describe('A cron expression, for a scheduler to read.'),
  timezone: timezone.optional().describe('The time zone of run.date. Default: UTC.'),
  params: params.describe("Values for {{ params.NAME }}, over the source's own."),
  state: z
    .record(variableName, templatedJson)
    .optional()
    .describe('Variables that are saved when a run succeeds, with their first values.'),
  calls: z.array(call).min(1).describe('Run in order.'),
})

export const source = z.strictObject({
  name: sqlName
    .refine((name) => !RESERVED_SCHEMA.test(name), 'this name is reserved for a schema of Postgres or Inlet')
    .describe('The Postgres schema in which the tables land.'),
  description: z.string().optional(),
  ...connectionKeys,
  connections: z.record(text, connection).default({}).describe('More connections, which a call picks by name.'),
  ...destinationKeys,
  params: params.describe('Values for {{ params.NAME }}.'),
  syncs: z.record(text, sync).default({}).describe('Each sync is run, and published, as a whole.'),
})

export type Source = z.output<typeof source>
export type Sync = z.output<typeof sync>
