import { freeName, toName } from './names'
import { secretTemplate } from './templates'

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
    const taken = [...this.taken, ...Object.keys(this.values), ...this.reserved.values()]
    return freeName(toName(label, 'secret'), (name) => taken.includes(name))
  }
}
