import * as z from 'zod'
import { oneOf } from '../../../model/schema/values'
import { condition } from './conditions'
import { flag, integer, name, oneOrMore, pattern, text } from './values'

const JAVA_TYPES = ['String', 'Integer', 'Long', 'Short', 'Byte', 'Double', 'Float', 'Number', 'Boolean'] as const

const kind = <const Type extends string, Shape extends z.ZodRawShape>(type: Type, shape: Shape) =>
  z.strictObject({
    type: z.literal(type),
    condition: condition.optional(),
    fromStateVar: name.optional(),
    ...shape,
  })

const jsonFlags = {
  allowMissingField: flag.optional(),
  allowNull: flag.optional(),
  allowUnescapedControlChars: flag.optional(),
}
const assign = z.record(z.string(), text)

const extractor = z.discriminatedUnion('type', [
  kind('json', { assign, ...jsonFlags }),
  kind('magritte-rest-json-extractor', { assign, ...jsonFlags }),
  kind('magritte-rest-append-json-extractor', {
    appendFrom: text,
    appendFromItem: text.optional(),
    appendTo: name,
    ...jsonFlags,
  }),
  kind('magritte-rest-max-json-extractor', {
    list: text,
    item: text.optional(),
    var: name,
    previousVal: name.optional(),
    ...jsonFlags,
  }),
  kind('magritte-rest-last-streaming-json-extractor', {
    nodePath: text,
    varName: name.optional(),
    saveNulls: flag.optional(),
    arrayVarName: name.optional(),
    lastVarName: name.optional(),
    limit: integer(0).optional(),
  }).check(oneOf('varName', 'arrayVarName')),
  kind('magritte-rest-xml-extractor', { assign }),
  kind('magritte-rest-html-extractor', {
    var: name,
    selector: name,
    attribute: text.optional(),
    first: flag.optional(),
  }),
  kind('magritte-rest-string-extractor', { var: name }),
  kind('magritte-rest-substr-extractor', {
    start: integer(0),
    length: integer(0).optional(),
    assign: name,
    var: name.optional(),
  }),
  kind('magritte-rest-regexp-extractor', { assign: z.record(z.string(), pattern) }),
  kind('magritte-rest-regexp-replace-extractor', { var: name, pattern, replacement: text }),
  kind('magritte-rest-append-array-extractor', { appendTo: name }),
  kind('magritte-rest-http-status-code-extractor', { assign: name }),
  kind('magritte-rest-set-cookie-header-extractor', { assign }),
  kind('magritte-rest-array-element-extractor', { index: integer(), toStateVar: name }),
  kind('magritte-rest-typecast-extractor', {
    toStateVar: name,
    toType: z.preprocess(
      (type) => (typeof type === 'string' ? type.replace(/^java\.lang\./, '') : type),
      z.enum(JAVA_TYPES),
    ),
  }),
])

export const extractors = oneOrMore(extractor)

export type Extractor = z.output<typeof extractor>
export type ExtractorOf<Type extends string> = Extract<Extractor, { type: `magritte-rest-${Type}-extractor` }>
