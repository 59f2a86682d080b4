import { freeName, identifierOf } from './names'

/** The credentials that were written out in imported files. */
export class Credentials {
  readonly values: Record<string, string> = {}

  /** `taken` are the secrets that the files name themselves. */
  constructor(private readonly taken: readonly string[] = []) {}

  /** Gives the name of the secret that stands for the value. */
  keep(label: string, value: string): string {
    const known = Object.keys(this.values).find((name) => this.values[name] === value)
    // On the command line, names that differ only in case are one environment variable.
    const used = [...this.taken, ...Object.keys(this.values)].map((name) => name.toLowerCase())
    const name = known ?? freeName(identifierOf(label.toLowerCase()), (name) => used.includes(name))
    this.values[name] = value
    return name
  }
}
