import * as z from 'zod'
import { source } from './schema/source'

const SAMPLES = { string: 'a', number: 1, boolean: true, array: ['a'] }

/** The source file as editors understand it. Checks that span its parts are left to `parseSource`. */
export function sourceJsonSchema() {
  const { $schema, ...shape } = z.toJSONSchema(source, {
    target: 'draft-7',
    io: 'input',
    unrepresentable: 'any',
    override: ({ zodSchema, jsonSchema }) => {
      if (zodSchema instanceof z.ZodPipe && zodSchema.in instanceof z.ZodTransform) widen(jsonSchema, zodSchema.in)
      // zod leaves out the default of a value that is preprocessed.
      if (zodSchema instanceof z.ZodDefault) jsonSchema.default = zodSchema.def.defaultValue
    },
  })
  return { $schema, title: 'Inlet source', ...shape }
}

/** zod describes a value as it is after `preprocess`, but an editor sees it before: `limit: 100` is good text. */
function widen(schema: Record<string, unknown> & { enum?: unknown[] }, preprocess: z.ZodType): void {
  if (schema.type === 'array') {
    const { type, items, maxItems } = schema
    schema.anyOf = [{ type, items, maxItems }, items]
    for (const key of ['type', 'items', 'maxItems']) delete schema[key]
    return
  }
  const converted = Object.entries(SAMPLES).filter(([, sample]) => typeof preprocess.parse(sample) !== typeof sample)
  if (schema.type && converted.length > 0)
    schema.type = [...new Set([schema.type, converted.map(([type]) => type)].flat())]
  if (!schema.enum || preprocess.parse('a') !== 'A') return
  // As a pattern, so that completion offers each choice once.
  schema.anyOf = [{ enum: schema.enum }, { pattern: `^(${schema.enum.join('|').toLowerCase()})$` }]
  delete schema.enum
}
