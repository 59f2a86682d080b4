// Writing the templates and expressions of a source.

/** Text as a string in an expression. */
export function quote(text: string): string {
  return /["'\\]|\p{Cc}/u.test(text) ? JSON.stringify(text) : `'${text}'`
}

export const slot = (expression: string) => `{{ ${expression} }}`

/** Text that a template gives as it is. `beforeSlot` says that a `{{ }}` follows. */
export function literal(text: string, beforeSlot = false): string {
  return text.replace(beforeSlot ? /\{{2,}|\{$/g : /\{{2,}/g, (braces) => slot(quote(braces)))
}

/** A call of a function, without the optional arguments at its end that are not given. */
export function invoke(name: string, ...args: (string | number | undefined)[]): string {
  const given = args.slice(0, args.findLastIndex((each) => each !== undefined) + 1)
  return `$${name}(${given.map((each) => each ?? 'null').join(', ')})`
}

export const secretTemplate = (name: string) => slot(`secrets.${name}`)
