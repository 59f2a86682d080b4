// Splits a pasted command into its words, as bash, cmd or PowerShell would. Nothing is run or expanded.
import { InletError } from '../../model/errors'

/** Gives the text that stands in for a shell variable. */
export type OnVariable = (name: string) => string

export interface Words {
  words: string[]
  /** What follows the first command: a pipe, a redirection or further commands. */
  rest: string
}

type Reader = (match: RegExpExecArray, onVariable: OnVariable) => string
type Grammar = [pattern: RegExp, read: Reader][]

const inner: Reader = (match) => match[1] ?? ''
// OData's `?$top=5` is never meant as a variable, however it is quoted.
const VARIABLE = String.raw`\$\{(?:env:)?(\w+)[^{}]{0,200}\}|(?<![?&])\$(?:env:)?([A-Za-z_]\w*)(?![\w=])|\$\(([^()]{0,500})\)`
const nameIn = ([braced, bare, command]: (string | undefined)[]) => braced ?? bare ?? `$(${command})`
const variable: Grammar[0] = [new RegExp(VARIABLE, 'y'), (match, onVariable) => onVariable(nameIn(match.slice(1)))]

const C_ESCAPES: Record<string, string> = { a: '\x07', b: '\b', e: '\x1b', f: '\f', n: '\n', r: '\r', t: '\t', v: '\v' }

function expand(escaped: RegExp, readEscape: (char: string) => string): Reader {
  const pattern = new RegExp(`${escaped.source}|${VARIABLE}`, 'g')
  return ([, text = ''], onVariable) =>
    text.replace(pattern, (_, char, ...names) => (char === undefined ? onVariable(nameIn(names)) : readEscape(char)))
}

const readAnsiC: Reader = ([, text = '']) =>
  text.replace(
    /((?:\\x[\da-fA-F]{1,2}|\\[0-7]{1,3})+)|\\(u[\da-fA-F]{1,4}|U[\da-fA-F]{1,8})|\\(.)/gs,
    (all, bytes, code, char) => {
      if (code) return String.fromCodePoint(Math.min(Number.parseInt(code.slice(1), 16), 0x10ffff))
      if (!bytes) return C_ESCAPES[char] ?? (`\\'"?`.includes(char) ? char : all)
      const codes: number[] = bytes
        .split('\\')
        .slice(1)
        .map((each: string) => Number(each[0] === 'x' ? `0${each}` : `0o${each}`))
      // Bash means bytes of UTF-8, but Firefox writes é as \xe9.
      const utf8 = new TextDecoder().decode(Uint8Array.from(codes))
      return utf8.includes('\ufffd') ? codes.map((each) => String.fromCharCode(each)).join('') : utf8
    },
  )

const SMART_QUOTES: Grammar = [
  [/[‘’]([^‘’']*)[‘’']/y, ([, text = '']) => text.replace(/[“”]/g, '"')],
  [/[“”„]([^“”"]*)[“”"]/y, expand(/\\(["\\$])/, (char) => char)],
]

const BASH: Grammar = [
  [/'([^']*)'/y, inner],
  [/\$'([^'\\]*(?:\\.[^'\\]*)*)'/sy, readAnsiC],
  [/"([^"\\]*(?:\\.[^"\\]*)*)"/sy, expand(/\\([$`"\\\n])/, (char) => (char === '\n' ? '' : char))],
  [/\\\n/y, () => ''],
  [/\\(.)/y, inner],
  variable,
  ...SMART_QUOTES,
]

const POWERSHELL: Grammar = [
  [
    /'([^']*(?:''[^']*)*)'/y,
    ([, text = '']) => (/^[[{]\s*\\"/.test(text) ? text.replaceAll('\\"', '"') : text).replaceAll("''", "'"),
  ],
  [/"([^"`\\]*(?:(?:[`\\].|"")[^"`\\]*)*)"/sy, expand(/(?:\\?`|["\\](?="))(.)/, (char) => C_ESCAPES[char] ?? char)],
  [/`(.)/y, inner],
  variable,
  ...SMART_QUOTES,
]

/** On Windows, backslashes escape only before a quote, the closing one included. */
const halve = (text: string) =>
  text.replace(/(\\+)("?)|""/g, (all, slashes = '', quote = '"', at) =>
    quote || at + all.length === text.length ? slashes.slice(0, slashes.length / 2) + quote : all,
  )

/** Browsers double every backslash, where Windows needs only those before a quote doubled. */
const readCarets: Reader = ([, text = '']) =>
  text.replace(/\^\n\n?|\^(.)/g, (_, char = '\n') => char).replace(/\\([\\"$`])/g, '$1')

const CMD: Grammar = [
  [/\^"((?:[^^]|\^\\\^[\\"]|\^[^"])*?)\^"/sy, readCarets],
  // Older Chromes put carets inside plain quotes too. Their sign is that every unusual character has one.
  [
    /"(?=[^"]*\^)((?:[\w\s:=+~'/.,?;*()`&-]|\^%(?:\^(?=\w))?|\^\\\^[\\"]|\^\\?[^\w\s:=+~'/.,?;*()`&"%\\-])*)"/y,
    readCarets,
  ],
  [
    /"([^"\\]*(?:(?:\\.|"")[^"\\]*)*)"/sy,
    ([, text = ''], onVariable) =>
      halve(text).replace(/%([A-Z_]\w{2,})%/g, (all, name) =>
        /^[\dA-F]{2}/.test(name) && !/_|[G-Z]{2}/.test(name) ? all : onVariable(name),
      ),
  ],
  [/'([^']*)'/y, inner],
  [/\^(.)/y, inner],
  [/%([A-Z_]{3,})%/y, (match, onVariable) => onVariable(match[1] ?? '')],
  ...SMART_QUOTES,
]

/** Older Firefoxes on Windows double quotes and backslashes, and step out of the quotes for a % or a line break. */
const FIREFOX_CMD: Grammar = [
  [
    /"([^"]*(?:"(?:%|\^\n+)?"[^"]*)*)"/y,
    ([, text = '']) =>
      text.replace(
        /"(%|\^\n+)?"|[\\`]([\\$])/g,
        (_, inside, char) => char ?? (inside?.startsWith('^') ? '\n' : (inside ?? '"')),
      ),
  ],
]

// A line that starts with an option goes on with the command, even if its continuation mark was lost.
const GAP =
  /(?:[^\S\n]|(?<=\s|^)[\\^`][^\S\n]*(?:\n|$)|[\\^`][^\S\n]*\n(?=\s|-)|(?<=\s)\\ (?=\s*-)|\n(?=\s*--?[a-zA-Z]))+/y
const END = /\n|\||&&|[;&](?=\s|$)|(?<=\s)(?:#|\d?>|<(?![\w-]+>))/y

function grammarOf(text: string): Grammar {
  // Only what stands outside quotes tells the shell.
  const bare = text.replace(/\\.|\$'(?:[^'\\]|\\.)*'|'[^']*'|"(?:[^"\\]|\\.)*"/g, '"')
  if (/\^%\^\w|\^\\\^"/.test(text)) return CMD
  const doublesQuotes = !/(?:^curl\S*|\s-[\w-]+) \$?'/.test(text) && /(?<![\\\s])""(?!\$)|[^\s\\]"%"/.test(text)
  if (doublesQuotes && /-H "User-Agent: Mozilla[^"]*Firefox/.test(text)) return FIREFOX_CMD
  if (/\s\^"|\^[^\S\n]*\n/.test(bare)) return CMD
  if (/`[^\S\n]*\n/.test(bare) || (/^curl\.exe/i.test(text) && text.includes('$env:'))) return POWERSHELL
  return doublesQuotes || /^curl\.exe/i.test(text) || (!/['$]/.test(text) && /[\s:=]%[A-Z_]{3,}%/.test(text))
    ? CMD
    : BASH
}

export function splitWords(text: string, onVariable: OnVariable): Words {
  const grammar = grammarOf(text)
  const words: string[] = []
  let word: string | undefined
  let at = 0
  const take = (pattern: RegExp) => {
    pattern.lastIndex = at
    const match = pattern.exec(text)
    if (match) at = pattern.lastIndex
    return match
  }
  function readPiece(): string {
    for (const [pattern, read] of grammar) {
      const match = take(pattern)
      if (match) return read(match, onVariable)
    }
    if (/['"‘“]/.test(text.charAt(at))) {
      const message = `The quote on line ${text.slice(0, at).split('\n').length} of the command is never closed.`
      throw new InletError({ code: 'usage', message, fix: 'Copy the whole command, and paste it again.' })
    }
    return text.charAt(at++)
  }
  for (;;) {
    const from = at
    const isGap = take(GAP) !== null
    const isEnd = !isGap && (at >= text.length || take(END) !== null)
    if (!isGap && !isEnd) word = (word ?? '') + readPiece()
    else if (word !== undefined) {
      words.push(word)
      word = undefined
    }
    if (isEnd) return { words, rest: text.slice(from) }
  }
}
