import { isObject } from '../json/value'
import { InletError, toProblem } from '../model/errors'

export const MASK = '••••••'
// A shorter secret turns up inside ordinary words, so it is masked only where it stands alone.
const SHORT = 5
const SIGNIFICANT_PREFIX = 200
const EXCERPT_LENGTH = 300

const NAMED: Record<string, string[]> = {
  ' ': ['+'],
  '"': ['&quot;'],
  "'": ['&apos;'],
  '&': ['&amp;'],
  '<': ['&lt;'],
  '>': ['&gt;'],
  '\n': ['\\n'],
  '\r': ['\\r'],
  '\t': ['\\t'],
}

/** Knows the secrets of one run, and takes them out of any text that leaves the engine, however they are encoded. */
export class Masker {
  private readonly patterns = new Map<string, RegExp>()
  private longestFirst: RegExp[] = []

  add(secret: string): void {
    const text = secret.trim()
    if (!text || this.patterns.has(text)) return
    this.patterns.set(text, patternOf(text))
    this.longestFirst = [...this.patterns].sort(([a], [b]) => b.length - a.length).map(([, pattern]) => pattern)
  }

  mask(text: string): string {
    return this.longestFirst.reduce((masked, pattern) => masked.replace(pattern, MASK), text)
  }

  reveals(text: string): boolean {
    return this.mask(text) !== text
  }

  /** The start of a text on one line. It is masked before it is cut, so that no secret is cut in half and missed. */
  excerpt(text: string): string {
    const line = this.mask(text.slice(0, 50_000))
      .replace(/[\s\p{Cc}]+/gu, ' ')
      .trim()
    return line.length > EXCERPT_LENGTH ? `${line.slice(0, EXCERPT_LENGTH).toWellFormed()}…` : line
  }

  maskError(error: unknown): InletError {
    const { code, message, fix, place } = toProblem(error)
    return new InletError({ code, message: this.mask(message), fix: fix && this.mask(fix), place })
  }

  /** Masks every string inside plain data. */
  maskAll<T>(value: T): T {
    if (typeof value === 'string') return this.mask(value) as T
    if (Array.isArray(value)) return value.map((item) => this.maskAll(item)) as T
    if (!isObject(value)) return value
    return Object.fromEntries(Object.entries(value).map(([key, field]) => [key, this.maskAll(field)])) as T
  }
}

const literal = (text: string) => text.replace(/[\\^$.*+?()[\]{}|/]/g, '\\$&')

function patternOf(secret: string): RegExp {
  if (secret.length < SHORT) return new RegExp(`(?<![a-zA-Z0-9])${spellingsOf(secret)}(?![a-zA-Z0-9])`, 'g')
  const bytes = Buffer.from(secret)
  const hex = bytes.toString('hex')
  const encoded = [hex, hex.toUpperCase(), ...base64Cores(bytes)]
  return new RegExp([secret, ...encoded].map(spellingsOf).join('|'), 'g')
}

/** Each character as itself or escaped for a URL, JSON or HTML, once or twice. Encoders differ in what they escape. */
function spellingsOf(text: string): string {
  const characters = [...text.toWellFormed()]
  const head = characters.slice(0, SIGNIFICANT_PREFIX).map((character) => {
    if (/[a-zA-Z0-9]/.test(character)) return character
    const anyCase = (hex: string) => hex.replace(/[a-f]/g, (digit) => `[${digit}${digit.toUpperCase()}]`)
    const point = character.codePointAt(0) as number
    const percent = [...Buffer.from(character)].map((byte) => `%(?:25)*${anyCase(byte.toString(16).padStart(2, '0'))}`)
    const units = character
      .split('')
      .map((unit) => `\\\\+u${anyCase(unit.charCodeAt(0).toString(16).padStart(4, '0'))}`)
    const entities = [`&#0*${point};`, `&#[xX]0*${anyCase(point.toString(16))};`]
    const named = (NAMED[character] ?? []).map(literal)
    return `(?:${[percent.join(''), units.join(''), ...entities, ...named, `\\\\{0,3}${literal(character)}`].join('|')})`
  })
  // A very long secret is known by its start; whatever could be the rest of it goes too.
  const rest = characters.length - head.length
  return (
    head.join('') + (rest > 0 ? `(?:${literal(characters.slice(head.length).join(''))}|[^"'<>&]{0,${rest * 3}})` : '')
  )
}

/** Base64 spells the same bytes in three ways, by where they fall in the whole. These parts depend on nothing else. */
function base64Cores(bytes: Buffer): string[] {
  return [0, 1, 2].flatMap((shift) => {
    const whole = Buffer.concat([Buffer.alloc(shift), bytes]).toString('base64')
    const core = whole.slice(Math.ceil((shift * 8) / 6), Math.floor(((shift + bytes.length) * 8) / 6))
    return [core, core.replaceAll('+', '-').replaceAll('/', '_')]
  })
}
