// What every importer is: text in, a source as plain data out. None touches the disk or the environment.
import type { Place } from '../model/errors'

export interface InputFile {
  name: string
  text: string
}

export interface ImportOptions {
  /** The base URL, for files that give none or the wrong one. */
  url?: string
}

export interface Finding {
  /** `warning`: the result loads the same data. `omitted`: it may not. `error`: there is no result. */
  kind: 'warning' | 'omitted' | 'error'
  message: string
  fix?: string
  place: Place
}

export interface Conversion {
  /** The source, with `from()` around its parts to say where each was written. */
  source?: unknown
  findings: Finding[]
  /** Credentials that were written in the files, by the names under which the source reads them. */
  secrets?: Record<string, string>
}

export interface Importer {
  /** Asked of every file on the command line, so it must be quick and load nothing. */
  recognises(file: InputFile): boolean
  /** Gets all the files that it recognised, and makes one source of them. */
  convert(files: InputFile[], options: ImportOptions): Promise<Conversion>
}
