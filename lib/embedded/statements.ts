/** What a statement means to the bridge. */
export type Effect =
  | { kind: 'copy-in'; binary: boolean }
  | { kind: 'listen' | 'prepare'; name: string }
  | { kind: 'unlisten'; name?: string }
  | { kind: 'setting' }
  | { kind: 'none' }

const MAY_HAVE_EFFECT = /\b(copy|listen|unlisten|prepare|set|set_config|reset|discard)\b/i
const TOKEN =
  /--[^\n\r]*|\/\*|[eE]?'|"|\$(?:[A-Za-z_\u0080-\uffff][\w\u0080-\uffff]*)?\$|[\w\u0080-\uffff][\w$\u0080-\uffff]*|[();]/g

/** The effect of each statement in `sql`. It may be empty when none has any. */
export function effectsOf(sql: string): Effect[] {
  return MAY_HAVE_EFFECT.test(sql) ? splitStatements(sql).map(effectOf) : []
}

function effectOf(words: string[]): Effect {
  const [verb, second = ''] = words
  const name = second.replace(/^"/, '')
  if (verb === 'copy' && readsFromClient(words)) return { kind: 'copy-in', binary: words.includes('binary') }
  if (verb === 'listen' || verb === 'prepare') return { kind: verb, name }
  if (verb === 'unlisten' || (verb === 'discard' && second === 'all'))
    return { kind: 'unlisten', name: (verb === 'unlisten' && name) || undefined }
  const setsSession = verb === 'set' && !['local', 'transaction', 'constraints'].includes(second)
  return { kind: setsSession || words.includes('set_config') ? 'setting' : 'none' }
}

function readsFromClient(words: string[]): boolean {
  let depth = 0
  return words.some((word, index) => {
    if (word === '(') depth++
    if (word === ')') depth--
    // Postgres takes STDIN and STDOUT as the same word.
    return depth === 0 && word === 'from' && /^std(in|out)$/.test(words[index + 1] ?? '')
  })
}

/** The words and brackets of each statement, without comments. A quoted name keeps its opening quote; a string is `'`. */
function splitStatements(sql: string): string[][] {
  let words: string[] = []
  const statements = [words]
  const tokens = new RegExp(TOKEN)
  for (let match = tokens.exec(sql); match; match = tokens.exec(sql)) {
    const [token] = match
    const start = tokens.lastIndex
    if (token.startsWith('--')) continue
    if (token === ';') {
      words = []
      statements.push(words)
    } else if (token === '/*') {
      tokens.lastIndex = endOfComment(sql, start)
    } else if (token === '"') {
      tokens.lastIndex = endOfQuoted(sql, start, /""|"/g)
      words.push(`"${sql.slice(start, tokens.lastIndex - 1).replaceAll('""', '"')}`)
    } else if (token.endsWith("'")) {
      tokens.lastIndex = endOfQuoted(sql, start, token === "'" ? /''|'/g : /\\.|''|'/gs)
      words.push("'")
    } else if (token.startsWith('$')) {
      const end = sql.indexOf(token, start)
      tokens.lastIndex = end < 0 ? sql.length : end + token.length
      words.push("'")
    } else {
      words.push(token.replace(/[A-Z]+/g, (letters) => letters.toLowerCase()))
    }
  }
  return statements.filter((statement) => statement.length > 0)
}

/** `marks` matches escapes, which are two characters long, and the closing quote. */
function endOfQuoted(sql: string, start: number, marks: RegExp): number {
  marks.lastIndex = start
  for (let mark = marks.exec(sql); mark; mark = marks.exec(sql)) if (mark[0].length === 1) return marks.lastIndex
  return sql.length
}

function endOfComment(sql: string, start: number): number {
  const marks = /\/\*|\*\//g
  marks.lastIndex = start
  for (let depth = 1; depth > 0; ) {
    const mark = marks.exec(sql)
    if (!mark) return sql.length
    depth += mark[0] === '/*' ? 1 : -1
  }
  return marks.lastIndex
}
