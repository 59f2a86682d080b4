// The requests that a description offers, the same for every version of OpenAPI.
import type { Finding } from '../importer'
import type { Part } from './part'
import { type Shape, shapeOf } from './schema'

export interface Parameter {
  name: string
  /** `path`, `query`, `header`, `cookie`, `form` or `json`. */
  in: string
  required: boolean
  description: string
  shape: Shape
  part: Part
}

export interface Operation {
  /** Such as `GET /users/{id}`. */
  id: string
  method: string
  path: string
  part: Part
  /** What it shares with the other methods of its path. */
  shared: Part
  parameters: Parameter[]
  /** How its body is sent, if it has one. */
  body?: 'json' | 'form'
  /** What of its request could not be read. */
  findings: Finding[]
}

export const JSON_TYPE = /^(?![^;]*nd-?json)[^;]*[/+]json\s*(;|$)|^\*\/\*/
export const PLACEHOLDER = /\{([^{}]+)\}/g

export const placeholdersOf = (path: string) => [...path.matchAll(PLACEHOLDER)].map(([, name]) => name as string)

/** Only a GET or a POST can be a read. */
export function operationsOf(root: Part): Operation[] {
  return root
    .get('paths')
    .entries()
    .filter(([path]) => !path.startsWith('x-'))
    .flatMap(([path, shared]) =>
      shared
        .entries()
        .filter(([method, part]) => /^(get|post)$/i.test(method) && part.exists)
        .map(([method, part]) => readOperation(method.toUpperCase(), path, part, shared)),
    )
}

function readOperation(method: string, path: string, part: Part, shared: Part): Operation {
  const operation: Operation = { id: `${method} ${path}`, method, path, part, shared, parameters: [], findings: [] }
  const parameters = new Map<string, Parameter>()
  const unknown = (lost: Part) =>
    operation.findings.push(lost.unfollowed('omitted', `a part of the request ${operation.id} is unknown`))
  function add(name: string, where: string, required: boolean, part: Part, schema: Part): void {
    const description = part.text('description') ?? ''
    parameters.set(`${where} ${name}`, {
      name,
      in: where,
      required,
      description,
      shape: shapeOf(schema),
      part: part.get('name').exists ? part.get('name') : part,
    })
    if (where === 'json' || where === 'form') operation.body = where
  }
  function addBody(where: 'json' | 'form', schema: Part): void {
    const { fields, required, unresolved, type = 'object' } = shapeOf(schema)
    operation.body = where
    unresolved.forEach(unknown)
    for (const [name, field] of fields) add(name, where, required.has(name), field, field)
    if (type !== 'object') refuseBody(schema)
  }
  const refuseBody = (at: Part) =>
    operation.findings.push(
      at.finding('omitted', `${operation.id} takes a body that is no object of fields.`, 'Write it in the call.'),
    )

  for (const each of [...shared.get('parameters').items(), ...part.get('parameters').items()]) {
    const [name, where = 'query'] = [each.text('name'), each.text('in')]
    const schema = each.get('schema')
    if (each.unresolved) unknown(each)
    else if (where === 'body' && method !== 'GET') addBody('json', schema)
    else if (name !== undefined && where !== 'body') {
      const place = where !== 'formData' ? where : method === 'GET' ? 'query' : 'form'
      add(name, place, where === 'path' || each.text('required') === 'true', each, schema.exists ? schema : each)
    }
  }

  const body = part.get('requestBody')
  if (method !== 'GET') {
    const content = body.get('content').entries()
    const [type, media] =
      content.find(([type]) => JSON_TYPE.test(type)) ?? content.find(([type]) => /urlencoded/.test(type)) ?? []
    if (body.unresolved) unknown(body)
    else if (type && media) addBody(JSON_TYPE.test(type) ? 'json' : 'form', media.get('schema'))
    else if (content.length > 0) refuseBody(body)
  }
  return { ...operation, parameters: [...parameters.values()] }
}
