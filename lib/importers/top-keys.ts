const JSON_TOKEN = /"([^"\\]*(?:\\.[^"\\]*)*)"(\s*:)?|[{}[\]]/g

/** Whether a JSON or YAML text has one of these plain words as a key of its top level. It need not be valid. */
export function hasTopKey(text: string, ...keys: string[]): boolean {
  if (!/^\s*\{/.test(text)) return new RegExp(`^\ufeff?["']?(?:${keys.join('|')})["']?[ \\t]*:`, 'm').test(text)
  if (!keys.some((key) => text.includes(`"${key}"`))) return false
  let depth = 0
  for (const [token, name, colon] of text.matchAll(JSON_TOKEN)) {
    if (name === undefined) depth += '{['.includes(token) ? 1 : -1
    else if (depth === 1 && colon && keys.includes(name)) return true
  }
  return false
}
