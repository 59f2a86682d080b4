import { toName, unusedName } from './names'

export const MAX_SECRET_LENGTH = 500_000
/** Where an OAuth 2 server sends the browser back to. */
export const CALLBACK_PATH = '/oauth/callback'

export const secretTemplate = (name: string) => `{{ secrets.${name} }}`

/** The names of the secrets that some text uses. */
export const secretsIn = (text: string): string[] => [...new Set(text.match(/(?<=\{\{[^{}]{0,200}\bsecrets\.)\w+/g))]

/** Collects the credentials found in pasted text, under names that the source does not use yet. */
export class FoundSecrets {
  readonly values: Record<string, string> = {}
  private readonly reserved = new Map<string, string>()

  constructor(private readonly taken: readonly string[] = []) {}

  /** Returns the template that stands for the value. */
  keep(label: string, value: string): string {
    const name = this.freeName(label)
    this.values[name] = value
    return secretTemplate(name)
  }

  /** The name of a secret whose value is not known. The same label gives the same name. */
  reserve(label: string): string {
    const name = this.reserved.get(label) ?? this.freeName(label)
    this.reserved.set(label, name)
    return name
  }

  private freeName(label: string): string {
    return unusedName(toName(label, 'secret'), [...this.taken, ...Object.keys(this.values), ...this.reserved.values()])
  }
}
