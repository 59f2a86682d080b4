// The second stage: each ${name} in a job, as a date, a parameter, a secret or a value of the loop.
import { messageOf, type Place } from '../../model/errors'
import { isCredentialInBody } from '../credential-names'
import type { Credentials } from '../credentials'
import { freeName, identifierOf } from '../names'
import type { Report } from '../report'
import { slot } from '../templates'
import { type Assignment, piecesOfValue } from './assignments'
import { isConstant, type Piece, templateOf } from './pieces'
import { UNQUOTED } from './read-json'

export const VARIABLE = /\$\{([^{}]+)\}/
const MOST_LINKS = 5
const MOST_PIECES = 50

export interface Surroundings {
  report: Report
  credentials: Credentials
  /** Of two with one name, the later wins. */
  assignments: Map<string, Assignment>
  zone?: string
  ofLoop(name: string, place: Place): Piece[]
}

export class Variables {
  readonly params: Record<string, string> = {}
  readonly used = new Set<string>()
  /** The first place whose value depends on the time of day. */
  clockAt?: Place
  private readonly resolved = new Map<string, Piece[]>()
  private readonly identifiers = new Set<string>()

  constructor(private readonly around: Surroundings) {}

  pieces(text: string, place: Place): Piece[] {
    return this.split(text, (name) => this.variable(name, place), place)
  }

  template(text: string, place: Place): string {
    return templateOf(this.pieces(text, place))
  }

  /** The template of a field that holds a credential. One that is empty or masked becomes a secret with no value. */
  secret(label: string, text: string, place: Place): string {
    if (/^\**$/.test(text)) return slot(`secrets.${identifierOf(label.toLowerCase())}`)
    if (VARIABLE.test(text)) return templateOf(this.split(text, (name) => this.variable(name, place, true), place))
    return slot(`secrets.${this.around.credentials.keep(label, text)}`)
  }

  private split(text: string, variable: (name: string) => Piece[], place: Place): Piece[] {
    const parts = text.replace(UNQUOTED, '').split(VARIABLE)
    for (const part of parts.filter((_, index) => index % 2 === 0)) {
      const [stray] = /\$\[(?:yy|mm|dd|hh|add_months)[^\]]{0,60}\]|\$(?:bizdate|cyctime)\b/i.exec(part) ?? []
      const fix = `Write \${name} here, and give the scheduling parameter name=${stray} (--param).`
      if (stray) this.around.report.omit(place, `${stray} is worked out only in a scheduling parameter.`, fix)
    }
    return parts.flatMap((part, index) => (index % 2 ? variable(part.trim()) : part))
  }

  private variable(name: string, place: Place, inCredential = false): Piece[] {
    const isSecret = inCredential || isCredentialInBody(name)
    const key = `${isSecret}:${name}`
    const pieces = this.resolved.get(key) ?? this.resolve(name, place, isSecret)
    this.resolved.set(key, pieces)
    return pieces
  }

  private resolve(name: string, place: Place, isSecret: boolean): Piece[] {
    const { report, credentials, assignments } = this.around
    let pieces: Piece[] | undefined
    try {
      pieces = this.assigned(name, place, [])
    } catch (error) {
      const [at, fix] = [assignments.get(name)?.place, `Give the scheduling parameter another value (--param).`]
      report.omit(at ?? place, `The parameter "${name}" cannot be worked out: ${messageOf(error)}.`, fix)
      return [this.parameter(name)]
    }
    if (pieces && (!isConstant(pieces) || name.startsWith('dag.'))) return pieces
    const value = pieces?.join('')
    if (isSecret) return [{ code: `secrets.${value ? credentials.keep(name, value) : identifierOf(name)}` }]
    if (value === undefined) {
      const fix = `Name the file of its node too, or give the scheduling parameter (--param), as in ${name}=\${yyyy-mm-dd}.`
      report.warn(place, `Nothing assigns \${${name}}, so each run must be given it.`, fix)
    }
    return [this.parameter(name, value)]
  }

  private assigned(name: string, place: Place, chain: string[]): Piece[] | undefined {
    const { assignments, zone, ofLoop } = this.around
    const assignment = chain.includes(name) ? undefined : assignments.get(name)
    if (!assignment) return name.startsWith('dag.') ? ofLoop(name, place) : undefined
    this.used.add(name)
    if (chain.length > MOST_LINKS || assignment.value.split('$').length > MOST_PIECES)
      throw new Error('it has too many parts')
    const pieces = piecesOfValue(assignment.value, {
      zone,
      // A date format is one, even beside a parameter named `dd`.
      variable: (inner) => (/^(?:yy|mm|dd)+$/i.test(inner) ? undefined : this.assigned(inner, place, [...chain, name])),
      onClock: () => {
        this.clockAt ??= assignment.place ?? place
      },
    })
    if (pieces.length > MOST_PIECES) throw new Error('it has too many parts')
    return pieces
  }

  private parameter(name: string, value?: string): Piece {
    const identifier = freeName(identifierOf(name), (each) => this.identifiers.has(each))
    this.identifiers.add(identifier)
    if (value !== undefined) this.params[identifier] = value
    const code = `params.${identifier}`
    return { code, inPath: value === undefined || /^$|[/%]/.test(value) ? slot(`$raw(${code})`) : undefined }
  }
}
