// Lists of extractors, as the `extract` and `set` of calls.
import { type Locate, within } from '../../model/source-file'
import { from } from '../origins'
import { slot } from '../templates'
import { conditionOf, variablesOfCondition } from './conditions'
import { type Context, isIncremental, read } from './context'
import { type Assignment, assignmentsOf } from './extractors'
import type { Extractor } from './schema/extractors'
import type { InitialValues } from './schema/values'
import { expressionValueOf } from './text'
import { Variables, type Write } from './variables'

/** Sets a variable with no response. */
export function assign(
  { variables }: Context,
  name: string,
  value: Assignment['how']['value'],
  write: Write,
): Assignment {
  variables.noteWrite(name, write)
  return { ...write, name, how: { value }, readsResponse: false }
}

/** A saved value, or its default, wins over an initial one. */
export function initialAssignments(context: Context, values: InitialValues = {}, at: Locate): Assignment[] {
  return Object.entries(values).flatMap(([name, expression]) => {
    if (isIncremental(context, name)) return []
    const { value, ...write } = expressionValueOf(context, expression, at(name))
    return assign(context, name, value, write)
  })
}

/** `item` is what an extractor reads by default. Without it, that is the response. */
export function convertExtractors(
  context: Context,
  extractors: Extractor[] = [],
  at: Locate,
  item?: string,
): Assignment[] {
  return extractors.flatMap((extractor, index) => convertExtractor(context, extractor, within(at, index), item))
}

function convertExtractor(context: Context, extractor: Extractor, at: Locate, item?: string): Assignment[] {
  const { condition, type } = extractor
  const source = extractor.fromStateVar ?? (type === 'magritte-rest-substr-extractor' ? extractor.var : undefined)
  let when = condition && conditionOf(context, condition, within(at, 'condition'))
  let input = source === undefined ? item : read(context, source, at('fromStateVar'), condition !== undefined)

  // Every variable of one extractor is worked out from the state before it, even if one of them changes that.
  const early = assignmentsOf(context, extractor, at, input).slice(0, -1)
  const changes = (names: (string | undefined)[]) => early.some(({ name }) => names.includes(name))
  const copies: Assignment[] = []
  const copy = (label: string, expression: string) => {
    copies.push(assign(context, Variables.helper(label), slot(expression), { place: at(), kind: 'any' }))
    return `vars.${context.variables.identifierOf(Variables.helper(label))}`
  }
  if (condition && when && changes(variablesOfCondition(condition))) when = copy('applies', when)
  if (input && changes([source])) input = copy('input', input)

  const assignments = assignmentsOf(context, extractor, at, input)
  for (const assignment of assignments) context.variables.noteWrite(assignment.name, assignment)
  return [...copies, ...assignments.map((each) => ({ ...each, how: { ...each.how, when } }))]
}

/** A map holds each name once, so a variable that is set again starts another. */
function inRounds(assignments: Assignment[]): Assignment[][] {
  const rounds: Assignment[][] = []
  for (const assignment of assignments) {
    const last = rounds.at(-1)
    if (last?.every(({ name }) => name !== assignment.name)) last.push(assignment)
    else rounds.push([assignment])
  }
  return rounds
}

function mapOf({ variables }: Context, assignments: Assignment[], shortKey: 'path' | 'value'): object {
  const entries = assignments.map(({ name, how, place }) => {
    const short = how[shortKey]
    const isBare = Object.values(how).filter((field) => field !== undefined).length === 1
    const fits = isBare && ['string', 'boolean', 'number'].includes(typeof short)
    return [variables.identifierOf(name), from(place, fits ? short : how)]
  })
  return Object.fromEntries(entries)
}

/** As the values of `set` in one or more calls. */
export function setsOf(context: Context, assignments: Assignment[]): object[] {
  return inRounds(assignments).map((round) => mapOf(context, round, 'value'))
}

/** The `extract` of a call, and what must follow it because it sets a variable for the second time. */
export function extractOf(context: Context, assignments: Assignment[]): { extract?: object; after: Assignment[] } {
  const [first = [], ...rest] = inRounds(assignments)
  const after = rest.flat().map((assignment, index) => {
    if (!assignment.readsResponse) return assignment
    const { when, collect, optional, required, ...reader } = assignment.how
    const name = Variables.helper(`${assignment.name.replace('\0', '')}_${index + 2}`)
    const isSure = when === undefined && !optional
    first.push({ ...assignment, name, how: isSure ? { ...reader, required } : { ...reader, optional: true } })
    const value = slot(`vars.${context.variables.identifierOf(name)}`)
    return { ...assignment, how: { value, when, collect, optional, required: isSure ? undefined : required } }
  })
  return { extract: first.length > 0 ? mapOf(context, first, 'path') : undefined, after }
}
