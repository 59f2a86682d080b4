// Turns pasted text into the templates of a source: credentials become secrets, variables become names, the rest stays text.

import { InletError } from '../../model/errors'
import { isCredentialName } from '../credential-names'
import type { FoundSecrets } from '../found-secrets'
import { toName } from '../names'
import { literal, secretTemplate } from '../templates'

/** What documentation writes where a credential goes. */
const PLACEHOLDER = /^(?:\$\{?[A-Z][A-Z_]{2,}\}?|<[\w -]+>|\{\{?\s*[\w-]+\s*\}?\}|\[[A-Z_ ]+\]|YOUR[-_][A-Z_-]+)$/

const MOST_NAMES = 200

/** What the reader must know about a pasted command. */
export interface Note {
  message: string
  fix: string
  /** True if the source does not send what the command would. */
  incomplete: boolean
}

export class Templates {
  readonly notes: Note[] = []
  private readonly variables: string[] = []
  /** Letters alone, so that a variable's stand-in comes through the parsers of URLs, forms and JSON as it is. */
  private mark = 'inletvariable'
  private readonly standIns: RegExp
  private names = 0

  /** `pasted` is the text to be read. With none, the text is typed into a form, where `{{ }}` is meant as a template. */
  constructor(
    readonly found: FoundSecrets,
    private readonly pasted?: string,
  ) {
    while (pasted?.toLowerCase().includes(this.mark)) this.mark += Math.random().toString(36).slice(2)
    this.standIns = new RegExp(`${this.mark}(\\d+)x`, 'g')
  }

  standIn = (variable: string): string => {
    this.countName()
    return `${this.mark}${this.variables.push(variable) - 1}x`
  }

  hasVariable(text: string): boolean {
    return text.includes(this.mark)
  }

  note(message: string, fix: string, incomplete = true): void {
    if (!this.notes.some((note) => note.message === message)) this.notes.push({ message, fix, incomplete })
  }

  text(text: string, isSecret = false): string {
    if (this.pasted === undefined) return text
    // Text and the numbers of variables alternate.
    const parts = text.split(this.standIns)
    const write = (part: string, at: number) =>
      at % 2 === 0 ? literal(part, at < parts.length - 1) : this.variable(this.variables[Number(part)] ?? '', isSecret)
    return parts.map(write).join('')
  }

  secret(label: string, value: string): string {
    if (value === '' || (this.pasted === undefined && value.includes('{{'))) return value
    this.countName()
    if (this.hasVariable(value)) {
      const isWhole = value.replace(this.standIns, '').length < 8
      return isWhole ? this.text(value, true) : this.missing(label, `The value of ${label} is built from a variable`)
    }
    return PLACEHOLDER.test(value) ? this.missing(label, `${value} is a placeholder`) : this.found.keep(label, value)
  }

  /** The value of a parameter, header or field, which is a secret if its name says so. */
  field(name: string, value: string): string {
    return isCredentialName(name) && !/^(true|false)$/.test(value) ? this.secret(name, value) : this.text(value)
  }

  private countName(): void {
    if (++this.names <= MOST_NAMES) return
    const message = `The command has more than ${MOST_NAMES} credentials and variables.`
    throw new InletError({ code: 'limit', message, fix: 'Shorten its body.' })
  }

  private variable(variable: string, isSecret: boolean): string {
    const isCommand = variable.startsWith('$(')
    const name = isCommand ? `command_${this.variables.indexOf(variable) + 1}` : toName(variable, 'value')
    const cause = isCommand
      ? 'A $(…) in the command was not run'
      : variable.startsWith('{{')
        ? `${variable} is a variable`
        : `$${variable} is a shell variable`
    if (isSecret || isCredentialName(name)) return this.missing(name, cause)
    this.note(`${cause}, so the parameter "${name}" has no value yet.`, 'Give it one under "params".', false)
    return `{{ params.${name} }}`
  }

  private missing(label: string, cause: string): string {
    const name = this.found.reserve(label)
    this.note(`${cause}, so the secret "${name}" has no value yet.`, 'Enter its value.', false)
    return secretTemplate(name)
  }
}
