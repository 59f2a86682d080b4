import { freeName, identifierOf } from './names'

const CREDENTIAL =
  /^(.*(api|access|auth|app|client|private|subscription|security|refresh|session)[-_]?(key|token|secret)|.*(secret|password|passwd)|(proxy-)?authorization|cookie|token|pwd|appid|sig|signature)$/i

/** Whether a header, a parameter or a field of this name holds a credential. */
export const namesCredential = (name: string) => CREDENTIAL.test(name)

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
