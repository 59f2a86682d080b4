/** Keys and indexes from the root of a source file to one of its values. */
export type KeyPath = readonly (string | number)[]

export interface Place {
  file: string
  line: number
  path: KeyPath
}

export type ErrorCode =
  | 'usage'
  | 'signed_out'
  | 'forbidden'
  | 'not_found'
  | 'invalid_source'
  | 'missing_secret'
  | 'template'
  | 'network'
  | 'auth'
  | 'status'
  | 'unreadable'
  | 'records'
  | 'paging'
  | 'limit'
  | 'side_effects'
  | 'table'
  | 'files'
  /** The tables were published, and their files are still to be written. */
  | 'delivery'
  | 'database'
  | 'busy'
  | 'cancelled'
  | 'internal'

/** An error as plain data, fit to print, store or send to the browser. */
export interface Problem {
  code: ErrorCode
  /** What went wrong, as a sentence. */
  message: string
  /** What to do about it, as a sentence. */
  fix?: string
  place?: Place
}

export class InletError extends Error {
  code: ErrorCode
  fix?: string
  place?: Place

  constructor({ code, message, fix, place }: Problem) {
    super(message)
    this.code = code
    this.fix = fix
    this.place = place
  }
}

export const usageError = (message: string, fix: string) => new InletError({ code: 'usage', message, fix })

export function toProblem(error: unknown): Problem {
  if (error instanceof InletError)
    return { code: error.code, message: error.message, fix: error.fix, place: error.place }
  if (error instanceof Error && error.name === 'AbortError') return { code: 'cancelled', message: 'Cancelled.' }
  return { code: 'internal', message: messageOf(error) }
}

export function messageOf(error: unknown): string {
  if (error instanceof AggregateError && !error.message) return messageOf(error.errors[0])
  return typeof error === 'object' && error !== null && 'message' in error ? String(error.message) : String(error)
}

export function formatProblem({ message, fix, place }: Problem): string {
  return [place ? `${place.file}:${place.line}: ${message}` : message, fix].filter(Boolean).join('\n')
}

/** Gives an error its place in the source file, unless a more exact one is already known. */
export function placed(error: unknown, place: Place | undefined): unknown {
  if (error instanceof InletError) error.place ??= place
  return error
}

/** For `.catch`: throws the error again, placed. The place is looked up only then. */
export function placing(locate: (...path: KeyPath) => Place, ...path: KeyPath): (error: unknown) => never {
  return (error) => {
    throw placed(error, locate(...path))
  }
}

/** How a check says what it found in a source file. */
export type Report = (path: KeyPath, message: string, fix?: string) => void
