// Writes terms as Inlet's expressions, and notes the secrets, parameters and variables that those need.

import type { Place } from '../../model/errors'
import { isCredentialName } from '../credential-names'
import type { Credentials } from '../credentials'
import { freeName, identifierOf } from '../names'
import type { Report } from '../report'
import { literal, quote, slot } from '../templates'
import { isOn } from './info'
import { absolutePathOf, accessorOf, type Key, relativePathOf } from './paths'
import type { Plan, Planned } from './plan'
import { BY_HAND, tooMuch } from './refusals'
import { AROUND } from './rows'
import { formatterOf, isNumber } from './script/formatters'
import { usageKeyOf } from './script/scope'
import type { Step } from './script/steps'
import { checkSize, isCompound, isLeaf, type Leaf, partsOf, type Term } from './script/terms'

const MOST_CREDENTIALS = 200

/** Where an expression stands: before a step's request, after its response, or at one of its records. */
export interface Spot {
  step: Step
  moment: 'request' | 'response' | 'record'
  place: Place
}

/** Without the parentheses around the whole. */
const unwrapped = (code: string, term: Term) =>
  isCompound(term) && code.startsWith('(') && code.endsWith(')') ? code.slice(1, -1) : code

export class Writer {
  readonly params = new Map<string, string | null>()
  /** By step. */
  readonly extracts = new Map<number, Map<string, object>>()
  readonly aliases = new Map<number, string>()
  private readonly variables = new Map<string, string>()

  constructor(
    readonly plan: Plan,
    private readonly credentials: Credentials,
    readonly report: Report,
  ) {}

  /** `spell` writes the expression of one `{{ }}`, given the text before it. */
  template(term: Term, spot: Spot, spell = (part: Term, _before: string) => this.expression(part, spot)): string {
    let before = ''
    const parts = partsOf(term)
    const written = parts.map((part, at) => {
      if (typeof part !== 'string') return slot(spell(part, before))
      before += part
      return literal(part, at < parts.length - 1)
    })
    return written.join('')
  }

  expression(term: Term, spot: Spot): string {
    return unwrapped(this.code(term, spot), term)
  }

  /** A variable that a step sets from its response. */
  extract(step: Step, label: string, how: object): string {
    const key = JSON.stringify([step.id, how])
    const taken = new Set(this.variables.values())
    const name = this.variables.get(key) ?? freeName(identifierOf(label), (name) => taken.has(name))
    this.variables.set(key, name)
    const entry = { ...how, optional: true, secret: isCredentialName(label) || undefined }
    this.extracts.set(step.id, (this.extracts.get(step.id) ?? new Map()).set(name, entry))
    return `vars.${name}`
  }

  /** Whether anything that it reads is a secret. */
  isSecret = (term: Term): boolean => isLeaf(term, 'written') || (isLeaf(term, 'option') && !this.isOptional(term))

  private code(term: Term, spot: Spot, isNumeric = false): string {
    if (term === null) return 'null'
    if (typeof term === 'string') return isNumeric && isNumber(term) ? term : quote(term)
    if (!isCompound(term)) return this.leaf(term, spot)
    const formatter = formatterOf(term.name)
    const codes = term.args.map((arg) => this.code(arg, spot, formatter?.isNumeric))
    checkSize(codes.join('').length)
    if (term.name === 'choice') return `(${codes[0]} ? ${codes[1]} : ${codes[2]})`
    if (term.name === 'not') codes[0] = unwrapped(codes[0] ?? '', term.args[0] ?? null)
    return formatter?.write(...codes) ?? `(${codes.join(' & ')})`
  }

  private leaf(leaf: Leaf, spot: Spot): string {
    switch (leaf.op) {
      case 'token':
        return 'page'
      case 'now':
        return 'run.time'
      case 'written':
        if (Object.keys(this.credentials.values).length > MOST_CREDENTIALS)
          throw tooMuch(`The files have more than ${MOST_CREDENTIALS} credentials`, spot.place)
        return `secrets.${this.credentials.keep(leaf.name, leaf.value)}`
      case 'option':
      case 'input':
        return this.given(leaf, spot)
      case 'field':
        return this.field(leaf.path, this.plan.calls.get(leaf.step) as Planned, spot)
      case 'unknown':
        return this.omit(leaf.place, leaf.message, leaf.fix)
      default:
        if (chainOf(spot.step).some(({ id }) => id === leaf.step)) return this.alias(leaf.step, 'value')
        return this.omit(spot.place, 'A value is left over from an api:enum that has ended.')
    }
  }

  private omit(place: Place, message: string, fix = BY_HAND): string {
    this.report.omit(place, message, fix)
    return 'null'
  }

  private isOptional(leaf: Leaf & { name: string }): boolean {
    const { usage, info } = this.plan
    const isRequired = leaf.op === 'input' && isOn(info.inputs.get(leaf.name.toLowerCase())?.traits.get('required'))
    const key = usageKeyOf(leaf)
    return usage.optional.has(key) && !usage.required.has(key) && !isRequired && !isCredentialName(leaf.name)
  }

  private given(leaf: Leaf & { op: 'option' | 'input' }, spot: Spot): string {
    const isOption = leaf.op === 'option'
    const name = identifierOf(isOption ? leaf.name.toLowerCase() : leaf.name)
    const usual = isOption ? undefined : this.plan.info.inputs.get(leaf.name.toLowerCase())?.traits.get('default')
    if (usual && isCredentialName(leaf.name)) return this.leaf({ op: 'written', name, value: usual }, spot)
    if (this.isSecret(leaf)) return `secrets.${name}`
    if (isOption && !this.params.has(name)) {
      const message = `The connection option ${leaf.name} may be left out, so it is a parameter and not a secret.`
      this.report.warn(spot.place, message, `To give it a value, pass --param ${name}=VALUE.`)
    }
    if (usual !== undefined || this.isOptional(leaf)) this.params.set(name, usual ?? null)
    return `params.${name}`
  }

  private alias(id: number, label: string): string {
    if (!this.aliases.has(id))
      this.aliases.set(
        id,
        freeName(label, (name) => [...this.aliases.values()].includes(name)),
      )
    return this.aliases.get(id) as string
  }

  private field(path: string, call: Planned, spot: Spot): string {
    const { rows } = call
    const found = rows.find(path)
    if (found.within === 'nowhere') return this.omit(spot.place, `The path ${path} ${found.why}.`)
    const calls = chainOf(spot.step).filter(({ kind }) => kind === 'call')
    const distance = calls.findIndex(({ id }) => id === call.id)
    const isOwn = spot.step.id === call.id
    const isParent = distance === (spot.step.kind === 'call' ? 1 : 0)
    const keep = (label: string, code: string) => (isOwn ? code : this.extract(call, label, { value: slot(code) }))
    if (found.within === 'header') return keep(found.name, `$header(${quote(found.name)})`)

    const hasRow = distance >= 0 && !(isOwn && spot.moment === 'response')
    const beside = found.within === 'response' && hasRow ? found.beside : undefined
    if (found.within === 'response' && found.isInList && !beside)
      return this.omit(spot.place, `The path ${path} is in the list around the rows, and is not read for one of them.`)
    if (beside) rows.isAroundRead = true
    const keys = beside ? [AROUND, ...beside] : found.keys
    const [accessor, list] = [accessorOf(rows.format === 'xml' ? fieldsOf(keys) : keys), accessorOf(rows.keys)]
    if (accessor === undefined || list === undefined) return this.omit(spot.place, `The path ${path} has a backtick.`)
    const isOfRecord = found.within === 'record'
    if ((isOfRecord || beside) && hasRow)
      return (isOwn ? 'record' : isParent ? 'parent' : this.alias(call.id, 'outer')) + accessor
    // Outside its own turn, a field has the value that the last row left.
    const label = String(keys.findLast((key) => typeof key === 'string') ?? 'value')
    if (rows.format === 'json')
      return keep(label, isOfRecord ? `(response.body${list})[-1]${accessor}` : `response.body${accessor}`)
    const inXml = isOfRecord ? `(${rows.records})[last()]/${relativePathOf(keys, 'xml')}` : absolutePathOf(keys, 'xml')
    return this.extract(call, label, { path: inXml })
  }
}

/** A step and those around it, innermost first. */
export const chainOf = (step: Step): Step[] => [step, ...(step.parent ? chainOf(step.parent) : [])]

/** In an XML record, an attribute is a field beside its element's. */
function fieldsOf(keys: Key[]): Key[] {
  const names = keys.map((key) => (typeof key === 'string' ? key.replace(/^(@?)\w+:/, '$1') : key))
  const [element, last] = [names.at(-2), names.at(-1)]
  if (typeof last !== 'string' || !last.startsWith('@')) return names
  return typeof element === 'string'
    ? [...names.slice(0, -2), `${element}_${last.slice(1)}`]
    : names.with(-1, last.slice(1))
}
