// Text in which variables have been found, and the ways of writing it in a source.
import { literal, quote, slot } from '../templates'

export interface Slot {
  code: string
  /** Set where the value may be a number, which DataWorks would have pasted in as text. */
  mayBeNumber?: boolean
  /** Its template inside a path, where a slash in the value must stay one. */
  inPath?: string
  /** Whether it differs from one round of a for-each node to the next. */
  isOfRound?: boolean
}

export type Piece = string | Slot

export const isConstant = (pieces: Piece[]): pieces is string[] => pieces.every((piece) => typeof piece === 'string')
export const isOfRound = (pieces: Piece[]) => pieces.some((piece) => typeof piece !== 'string' && piece.isOfRound)

function joined(pieces: Piece[]): Piece[] {
  const result: Piece[] = []
  for (const piece of pieces) {
    if (typeof piece === 'string' && typeof result.at(-1) === 'string') result.push(`${result.pop()}${piece}`)
    else if (piece !== '') result.push(piece)
  }
  return result
}

export function templateOf(pieces: Piece[], spell = ({ code }: Slot) => slot(code)): string {
  return joined(pieces)
    .map((piece, index, all) => (typeof piece === 'string' ? literal(piece, index + 1 < all.length) : spell(piece)))
    .join('')
}

export const pathOf = (pieces: Piece[]) => templateOf(pieces, ({ code, inPath }) => inPath ?? slot(code))

/** A template whose value is text, whatever its parts are. */
export function textTemplateOf(pieces: Piece[]): string {
  const [only, ...rest] = joined(pieces)
  const isNumber = rest.length === 0 && typeof only === 'object' && only.mayBeNumber
  return isNumber ? slot(`$string(${only.code})`) : templateOf(pieces)
}

export function expressionOf(pieces: Piece[]): string {
  const parts = joined(pieces).map((piece) => (typeof piece === 'string' ? quote(piece) : piece.code))
  return parts.join(' & ') || "''"
}
