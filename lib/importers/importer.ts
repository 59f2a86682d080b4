// What every importer is: text in, a source as plain data out. None touches the disk or the environment.
import type { Place } from '../model/errors'

export interface InputFile {
  name: string
  text: string
}

export interface ImportOptions {
  /** From --param, for a format whose parameters are expressions of its own. */
  params?: Record<string, string>
  /** The base URL, for files that give none or the wrong one. */
  url?: string
  /** For a file that describes a whole API: the endpoints to import. */
  endpoints?: string[]
}

/** An endpoint that may be imported or left out. */
export interface Choice {
  /** What `endpoints` calls it. */
  id: string
  table: string
  summary: string
  /** A few words each, on what it gives and what it needs. */
  notes: string[]
  /** The endpoint for whose every record it is called, and which therefore comes with it. */
  parent?: string
  /** Whether it gives a list and changes nothing, and so may be chosen unseen. */
  isPlainList: boolean
  chosen: boolean
}

export interface Finding {
  /** `warning`: the result loads the same data. `omitted`: it may not. `error`: there is no result. */
  kind: 'warning' | 'omitted' | 'error'
  message: string
  fix?: string
  place: Place
}

export interface Conversion {
  /** Those of the given `params` that are now part of the source. */
  builtInParams?: string[]
  /** The source, with `from()` around its parts to say where each was written. */
  source?: unknown
  findings: Finding[]
  /** Credentials that were written in the files, by the names under which the source reads them. */
  secrets?: Record<string, string>
  choices?: Choice[]
  /** What the files say of the values that the user must give, under `secrets.NAME` or `params.NAME`. */
  hints?: Record<string, string>
}

export interface Importer {
  /** Asked of every file on the command line, so it must be quick and load nothing. */
  recognises(file: InputFile): boolean
  /** Gets all the files that it recognised, and makes one source of them. */
  convert(files: InputFile[], options: ImportOptions): Promise<Conversion>
}
