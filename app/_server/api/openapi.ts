import { z } from 'zod'
import packageFile from '@/package.json'
import * as backfills from './backfills'
import { type Description, endpoint, roleOf } from './endpoint'
import * as metrics from './metrics'
import * as runs from './runs'
import { problem } from './shapes'
import * as sources from './sources'

const JSON_TYPE = 'application/json'

function schemaOf(schema: z.ZodType, io: 'input' | 'output') {
  const { $schema: _, ...rest } = z.toJSONSchema(schema, { io })
  return rest
}

const contentOf = (type: string, schema: object) => ({ content: { [type]: { schema } } })

const FILES = {
  content: {
    'application/yaml': { schema: { type: 'string' } },
    'multipart/form-data': {
      schema: { type: 'object', properties: { file: { type: 'array', items: { type: 'string', format: 'binary' } } } },
    },
  },
}

function requestOf({ method, path, input }: Description) {
  const { properties = {}, required = [] } = schemaOf(input, 'input')
  const takesFiles = 'files' in properties
  const placeOf = (name: string) => {
    if (path.includes(`{${name}}`)) return 'path'
    return method === 'GET' || (takesFiles && name !== 'files') ? 'query' : 'body'
  }
  const inBody = Object.entries(properties).filter(([name]) => placeOf(name) === 'body')
  const parameters = Object.entries(properties)
    .map(([name, schema]) => ({ name, in: placeOf(name), required: required.includes(name), schema }))
    .filter((parameter) => parameter.in !== 'body')
  if (inBody.length === 0) return { parameters }
  const needed = required.filter((name) => placeOf(name) === 'body')
  const body = takesFiles
    ? FILES
    : contentOf(JSON_TYPE, {
        type: 'object',
        properties: Object.fromEntries(inBody),
        required: needed,
        additionalProperties: false,
      })
  return { parameters, requestBody: { required: needed.length > 0, ...body } }
}

function describeApi() {
  const paths: Record<string, Record<string, object>> = {}
  for (const [tag, endpoints] of Object.entries({ sources, runs, backfills, metrics }))
    for (const [operationId, served] of Object.entries<{ description: Description }>(endpoints)) {
      const { method, path, summary, output, text = JSON_TYPE, status = 200 } = served.description
      const responses = {
        [status]: { description: status === 202 ? 'Accepted' : 'Done', ...contentOf(text, schemaOf(output, 'output')) },
        default: { $ref: '#/components/responses/Problem' },
      }
      const description = `Needs the ${roleOf(served.description)} role.`
      const operation = { operationId, tags: [tag], summary, description, ...requestOf(served.description), responses }
      paths[path] = { ...paths[path], [method.toLowerCase()]: operation }
    }
  const failure = schemaOf(z.object({ ok: z.literal(false), problem }), 'output')
  return {
    openapi: '3.1.0',
    info: { title: 'Inlet', version: packageFile.version },
    security: [{ token: [] }],
    paths,
    components: {
      securitySchemes: { token: { type: 'http', scheme: 'bearer' } },
      responses: { Problem: { description: 'What went wrong', ...contentOf(JSON_TYPE, failure) } },
    },
  }
}

export const getOpenApi = endpoint(
  {
    method: 'GET',
    path: '/api/v1/openapi.json',
    summary: 'Get this document',
    input: z.object({}),
    output: z.unknown(),
  },
  async () => describeApi(),
)
