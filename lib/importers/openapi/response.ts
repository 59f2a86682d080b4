// What an operation answers with, and where in that its records are.
import { isObject, type Json } from '../../json/value'
import { JSON_TYPE, type Operation } from './operations'
import type { Part } from './part'
import { type Reading, readSample } from './records'
import { sampleOf } from './schema'

const ROWS_TYPE = /csv|nd-?json|jsonl/

export interface Answer extends Reading {
  part: Part
  /** The media type to ask for, where there is a choice. */
  accept?: string
  /** The body as the schema has it, and as an example has it. */
  samples: Json[]
  unresolved: Part[]
}

export function answerOf(operation: Operation, root: Part): Answer {
  const responses = operation.part.get('responses')
  const [, part = responses.get('default')] = responses.entries().find(([status]) => /^2/.test(status)) ?? []
  const produces = [operation.part, root].map((each) => each.get('produces')).find(({ exists }) => exists)
  const content = part.get('content').entries()
  const types =
    content.length > 0 ? content.map(([type]) => type) : (produces?.items() ?? []).map(({ value }) => `${value}`)
  const type = types.find((each) => JSON_TYPE.test(each)) ?? types.find((each) => ROWS_TYPE.test(each)) ?? types[0]
  const accept = type && !type.includes('*') && (types.length > 1 || type.includes('+')) ? type : undefined
  const answer = { part: part.exists ? part : operation.part, accept, samples: [], unresolved: [] }
  if (type && ROWS_TYPE.test(type)) return { ...answer, gives: 'list' }
  if (type && !JSON_TYPE.test(type)) return { ...answer, gives: type.includes('xml') ? 'xml' : 'other' }

  const media = content.length > 0 && type ? part.get('content').get(type) : part
  const { value, unresolved } = sampleOf(part.unresolved ? part : media.get('schema'))
  const example = exampleOf(media)
  const [described, shown] = [readSample(value, operation.path), readSample(example, operation.path)]
  // Many schemas stop at the envelope, and leave the rest to an example.
  const isOpen = described.gives === 'record' && media.get('schema').get('additionalProperties').value === true
  const isVague = isOpen || (described.gives !== 'other' && Object.keys(described.record ?? {}).length === 0)
  const isBetter = shown.gives === 'list' || (shown.gives === 'record' && described.gives !== 'list')
  const samples = [value, example].filter((each) => each !== undefined)
  return { ...answer, unresolved, samples, ...(isVague && isBetter ? shown : described) }
}

function exampleOf(media: Part): Json | undefined {
  const [, first] = media.get('examples').entries()[0] ?? []
  const examples = [media.get('example'), first?.get('value'), first, media.get('schema').get('example')]
  return examples.map((each) => each?.value).find((each) => isObject(each) || Array.isArray(each))
}
