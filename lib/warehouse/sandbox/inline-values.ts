// Comments, quoted names, strings and words are matched only so that a `$1` inside one is passed over.
const TOKEN =
  /--.*|\/\*[\s\S]*?\*\/|"[^"]*"|[eE]'(?:[^'\\]|\\[\s\S]|'')*'|'[^']*'|(\$(?:[\p{L}_][\p{L}\d_]*)?\$)[\s\S]*?\1|[\p{L}_][\p{L}\d_$]*|\$(\d+)/gu

/** Every ASCII character but letters and digits is escaped, so that no value can end a string or a comment. */
function literalOf(value: string | null): string {
  if (value === null) return 'NULL'
  const hex = (char: string) => `\\x${char.charCodeAt(0).toString(16).padStart(2, '0')}`
  return `E'${value.replace(/[^a-zA-Z0-9\u0080-\uffff]/g, hex)}'`
}

/** PL/pgSQL would bind every value as text, whereas a literal takes the type that its place calls for. */
export function inlineValues(sql: string, values: (string | null)[]): string {
  return sql.replace(TOKEN, (token, _tag, number?: string) => {
    const value = values[Number(number) - 1]
    return value === undefined ? token : ` ${literalOf(value)} `
  })
}
