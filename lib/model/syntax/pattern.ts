/** A JavaScript regular expression, which may start with its flags, as in `(?i)total`. */
export function parsePattern(text: string, moreFlags = ''): RegExp {
  const [prefix = '', flags = ''] = /^\(\?([imsu]+)\)/.exec(text) ?? []
  return new RegExp(text.slice(prefix.length), flags + moreFlags)
}
