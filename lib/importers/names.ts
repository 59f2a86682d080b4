/** A file's base name, fit to name a source, a sync or a table. */
export function nameOfFile(path: string): string {
  const base = path.replace(/^.*[\\/]/, '').replace(/(?<=.)\.[^.]*$/, '')
  const name = base.toLowerCase().replace(/[^\p{L}\p{N}]+/gu, '_')
  return name.replace(/^_|_$/g, '') || 'source'
}

// JSONata reads these as words of its own, even after a dot.
const KEYWORDS = /^(and|or|in|true|false|null|function|__proto__)$/

/** Another tool's name for a variable or a secret, as one that an expression can hold. */
export function identifierOf(name: string): string {
  const word = name.replace(/\W/g, '_').replace(/^(?=\d|$)/, '_')
  return KEYWORDS.test(word) ? `${word}_` : word
}

/** `name`, or the first of `name_2`, `name_3`… that is free. */
export function freeName(name: string, isTaken: (name: string) => boolean): string {
  let candidate = name
  for (let number = 2; isTaken(candidate); number++) candidate = `${name}_${number}`
  return candidate
}
