// The ways in which a secret can turn up in a text.

// A shorter secret turns up inside ordinary words, so it is masked only where it stands alone.
export const SHORT = 5
// A long secret, such as a key, is matched piece by piece: as one pattern it would be too large to compile.
const PIECE = 128
const OVERLAP = 4

const ENTITIES: Record<string, string> = { '"': 'quot', "'": 'apos', '&': 'amp', '<': 'lt', '>': 'gt' }
const ESCAPES: Record<string, string> = { '\n': 'n', '\r': 'r', '\t': 't', '\b': 'b', '\f': 'f' }
// Every repeat is bounded, so that no text can make a search slow.
const BACKSLASH = '(?:\\\\|%(?:25)?5[cC])'
const AMPERSAND = '(?:&|\\\\u0026)(?:amp;)?'

/** A secret as it is, in hex and in base64. */
export function formsOf(secret: string): Form[] {
  const plain = new Form(secret.toWellFormed().replaceAll('\r\n', '\n'), false)
  if (secret.length < SHORT) return [plain]
  const bytes = Buffer.from(secret)
  const hex = bytes.toString('hex')
  const encoded = new Set([hex, hex.toUpperCase(), ...base64Cores(bytes)])
  return [plain, ...[...encoded].map((text) => new Form(text, true))]
}

/** One text to be found, however its characters are escaped. */
export class Form {
  private readonly characters: string[]
  /** Letters and digits are never escaped, so a text without this run of them is passed over quickly. */
  private readonly anchor: string
  private start?: RegExp

  constructor(
    text: string,
    private readonly isEncoded: boolean,
  ) {
    this.characters = [...text]
    const runs = this.characters
      .slice(0, PIECE)
      .join('')
      .split(/[^a-zA-Z0-9]/)
    this.anchor = runs.reduce((longest, run) => (run.length > longest.length ? run : longest))
  }

  replaceIn(text: string, mask: string): string {
    if (!text.includes(this.anchor)) return text
    this.start ??= this.compileStart()
    let masked = ''
    let end = 0
    for (let match = this.start.exec(text); match; match = this.start.exec(text)) {
      masked += text.slice(end, match.index) + mask
      end = this.endOfRest(text, this.start.lastIndex)
      this.start.lastIndex = end
    }
    return masked + text.slice(end)
  }

  private compileStart(): RegExp {
    const piece = pieceOf(this.characters, 0, this.isEncoded)
    const isShort = this.characters.join('').length < SHORT
    return new RegExp(isShort ? `(?<![a-zA-Z0-9])${piece}(?![a-zA-Z0-9])` : piece, 'g')
  }

  /** Where the text breaks off or strays after the first piece, whatever could be the rest of the secret goes too. */
  private endOfRest(text: string, from: number): number {
    const { characters, isEncoded } = this
    let end = from
    for (let offset = PIECE; offset < characters.length; offset += PIECE) {
      const stray = `[^"'<>&]{0,${characters.length - offset}}`
      const piece = new RegExp(`(${pieceOf(characters, offset, isEncoded)})|${stray}`, 'y')
      piece.lastIndex = end
      const isExact = piece.exec(text)?.[1] !== undefined
      end = piece.lastIndex
      if (!isExact) break
    }
    return end
  }
}

function pieceOf(form: string[], offset: number, isEncoded: boolean): string {
  const spell = (character: string) => {
    // The other alphabet of base64.
    const twin = isEncoded && { '+': '-', '/': '_' }[character]
    return twin ? `(?:${spellingsOf(character)}|${twin})` : spellingsOf(character)
  }
  const spelled = (from: number, length: number) =>
    form
      .slice(from, from + length)
      .map(spell)
      .join('')
  // Looking ahead makes a piece end where the next begins, and not in the middle of an escape.
  const next = spelled(offset + PIECE, OVERLAP)
  return spelled(offset, PIECE) + (next && `(?=${next})`)
}

/** A character as itself or escaped for a URL, JSON or HTML, once or twice. Encoders differ in what they escape. */
function spellingsOf(character: string): string {
  if (/[a-zA-Z0-9]/.test(character)) return character
  const hex = (number: number, width: number) =>
    number
      .toString(16)
      .padStart(width, '0')
      .replace(/[a-f]/g, (digit) => `[${digit}${digit.toUpperCase()}]`)
  const point = character.codePointAt(0) as number
  const percent = [...Buffer.from(character)].map((byte) => `%(?:25){0,3}${hex(byte, 2)}`).join('')
  const units = character
    .split('')
    .map((unit) => `${BACKSLASH}{1,4}u${hex(unit.charCodeAt(0), 4)}`)
    .join('')
  const entities = [`#0{0,4}${point}`, `#[xX]0{0,4}${hex(point, 1)}`, ENTITIES[character] ?? []].flat().join('|')
  const itself = character.replace(/[\\^$.*+?()[\]{}|/]/, '\\$&')
  const escaped = /["'/\\]/.test(character) ? `${BACKSLASH}{0,3}` : ''
  const spellings = [units, `${escaped}(?:${percent}|${AMPERSAND}(?:${entities});|${itself})`]
  if (ESCAPES[character]) spellings.push(`${BACKSLASH}{1,4}${ESCAPES[character]}`)
  if (character === ' ') spellings.push('\\+|%2[bB]')
  const optionalReturn = character === '\n' ? `${spellingsOf('\r')}?` : ''
  return `${optionalReturn}(?:${spellings.join('|')})`
}

/** Base64 spells the same bytes in three ways, by where they fall in the whole. These parts depend on nothing else. */
function base64Cores(bytes: Buffer): string[] {
  return [0, 1, 2].map((shift) => {
    const whole = Buffer.concat([Buffer.alloc(shift), bytes]).toString('base64')
    return whole.slice(Math.ceil((shift * 8) / 6), Math.floor(((shift + bytes.length) * 8) / 6))
  })
}
