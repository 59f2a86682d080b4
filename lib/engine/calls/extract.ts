import { textOf } from '../../json/stringify'
import { type Json, type JsonObject, listOf } from '../../json/value'
import { InletError, messageOf, placed } from '../../model/errors'
import type { Extractor, Extracts } from '../../model/schema/extract'
import type { Locate } from '../../model/source-file'
import type { Reply } from '../decode/reply'
import { holds, type Scope } from '../expression/evaluate'
import { compareNumbers, readsAsNumber } from '../expression/numbers'
import { boundedMatch } from '../expression/regex'
import { render } from '../expression/render'
import { cookiesOf } from '../http/cookies'
import type { Masker } from '../masker'
import { select } from '../select/select'

/** Sets the scope's `vars`, in order. With `lenient`, what is missing leaves its variable alone. */
export async function runExtractors(
  extracts: Extracts | undefined,
  reply: Reply,
  outer: Scope,
  masker: Masker,
  locate: Locate,
  lenient = false,
): Promise<void> {
  if (!extracts) return
  const scope = { ...outer, response: reply.forScope }
  const vars = outer.vars as JsonObject
  for (const [name, config] of Object.entries(extracts)) {
    const extractor = typeof config === 'string' ? { path: config } : config
    try {
      if (extractor.when !== undefined && !(await holds(extractor.when, scope))) continue
      const value = await find(extractor, reply, scope)
      if (value === undefined && lenient && !extractor.optional) continue
      if (value === undefined && !extractor.optional) {
        const { path, header, cookie, regex } = extractor
        const cause = `Nothing was found for vars.${name} at ${path ?? header ?? cookie ?? regex}.`
        throw reply.failure('records', cause, 'Correct it, or set optional: true if it may be missing.')
      }
      if (extractor.secret) for (const each of listOf(value)) masker.add(textOf(each))
      vars[name] = collect(extractor, Object.hasOwn(vars, name) ? vars[name] : undefined, value ?? null)
    } catch (error) {
      const known =
        error instanceof InletError
          ? error
          : new InletError({ code: 'template', message: `vars.${name} could not be extracted: ${messageOf(error)}.` })
      throw placed(known, locate('extract', name))
    }
  }
}

async function find(extractor: Extractor, reply: Reply, scope: Scope): Promise<Json | undefined> {
  const { path, header, cookie, regex, value, from } = extractor
  if (value !== undefined) return render(value, scope, 'null')
  if (header !== undefined) return reply.header(header)
  if (cookie !== undefined) return new Map(Object.entries(cookiesOf(reply.response))).get(cookie)
  const input =
    from === undefined
      ? undefined
      : /^(\/|\$[.[])/.test(from)
        ? (reply.select(from) ?? null)
        : await render(from, scope, 'null')
  if (path !== undefined) return input === undefined ? reply.select(path) : select(input, path)

  const text = input === undefined ? reply.text : textOf(input ?? '')
  const all = extractor.all ?? extractor.collect !== undefined
  const pattern = new RegExp(regex ?? '', 'g')
  const matches = boundedMatch(pattern, text, () => (all ? [...text.matchAll(pattern)] : listOf([pattern.exec(text)])))
  const found = matches.flatMap((match) => (match ? (match[1] ?? match[0]) : []))
  return all ? found : found[0]
}

function collect({ collect }: Extractor, earlier: Json | undefined, value: Json): Json {
  if (collect === undefined) return value
  const all = listOf(earlier).concat(listOf(value))
  if (collect === 'append') return all
  return all.reduce(
    (highest, each) => (each !== null && (highest === null || isHigher(each, highest)) ? each : highest),
    null,
  )
}

/** As numbers or instants where both are, else as text. */
function isHigher(a: Json, b: Json): boolean {
  if (readsAsNumber(a) && readsAsNumber(b)) return compareNumbers(a, b) > 0
  const [first, second] = [textOf(a), textOf(b)]
  const areInstants = [first, second].every((text) => /^\d{4}-\d\d-\d\dT.*(Z|[+-]\d\d:?\d\d)$/.test(text))
  const gap = areInstants ? Date.parse(first) - Date.parse(second) : 0
  return gap ? gap > 0 : first > second
}
