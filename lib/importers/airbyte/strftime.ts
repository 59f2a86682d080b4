import { Unsupported } from './refusal'

const EPOCHS = new Map([
  ['%s', 'epoch'],
  ['%s_as_float', 'epoch'],
  ['%ms', 'epochMillis'],
])

// biome-ignore format: a table
const LETTERS: Record<string, string> = {
  Y: 'yyyy', y: 'yy', m: 'MM', '-m': 'M', b: 'MMM', B: 'MMMM', d: 'dd', '-d': 'd', j: 'DDD', a: 'EEE', A: 'EEEE',
  H: 'HH', '-H': 'H', I: 'hh', '-I': 'h', p: 'a', M: 'mm', S: 'ss', f: 'SSSSSS', _ms: 'SSS', z: 'xx', ':z': 'xxx',
  Z: "'UTC'", F: 'yyyy-MM-dd', T: 'HH:mm:ss',
}

const ISO = /^(%Y-%m-%d|%F)([T ](%H:%M(:%S)?|%T)(\.(%f|%_ms|0+))?( ?(Z|%:?z|%Z|UTC|\+00(:?00)?))?)?$/

/** Whether times in a Python format are ISO 8601, which Inlet reads with no format. */
export const isIso = (format: string) => ISO.test(format)

export const isEpoch = (format: string) => EPOCHS.has(format)

/** A Python date format as a Java pattern, `epoch` or `epochMillis`. */
export function patternOf(format: string): string {
  return (
    EPOCHS.get(format) ??
    format.replace(/%(_ms|[-:]?[^%]|$)|(?:[^%]|%%)+/g, (piece, directive?: string) => {
      if (directive === undefined) return quoted(piece.replaceAll('%%', '%'))
      if (Object.hasOwn(LETTERS, directive)) return LETTERS[directive] as string
      throw new Unsupported(`The date format ${format} has ${piece}, which has no equal in Inlet.`)
    })
  )
}

function quoted(text: string): string {
  const escaped = text.replaceAll("'", "''")
  return /[a-z[\]{}#]/i.test(text) ? `'${escaped}'` : escaped
}
