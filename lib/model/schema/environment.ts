import * as z from 'zod'
import { destinationKeys } from './destination'
import { json, template, text, variableName } from './values'

export const ENVIRONMENTS = ['development', 'production'] as const
export type Environment = (typeof ENVIRONMENTS)[number]

const url = template.describe('The base URL in this environment.')

const environment = z.strictObject({
  url: url.optional(),
  connections: z.record(text, z.strictObject({ url })).optional().describe('The base URLs of named connections.'),
  params: z.record(variableName, json).optional().describe("Values for {{ params.NAME }}, over the syncs' own."),
  ...destinationKeys,
})

export const environments = z.strictObject({
  development: environment.optional().describe('Where the builder works.'),
  production: environment.optional().describe('Where the deployed version runs.'),
})
