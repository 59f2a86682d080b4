// Java's regular expressions, respelled for JavaScript. What would mean something else there is refused.
import { messageOf } from '../../model/errors'
import { parsePattern } from '../../model/syntax/pattern'

const POSIX: Record<string, string> = {
  Lower: 'a-z',
  Upper: 'A-Z',
  Alpha: 'a-zA-Z',
  Digit: '0-9',
  Alnum: 'a-zA-Z0-9',
  XDigit: '0-9a-fA-F',
  Punct: '!-/:-@\\[-`{-~',
  Graph: '!-~',
  Print: ' -~',
  Blank: ' \\t',
  Space: '\\s',
  Cntrl: '\\x00-\\x1f\\x7f',
  ASCII: '\\x00-\\x7f',
}
const SETS: Record<string, string> = { h: ' \\t\\xa0', v: '\\n-\\r\\x85\\u2028\\u2029', e: '\\x1b', a: '\\x07' }
const END_OF_LAST_LINE = '(?=\\r?\\n?(?![^]))'
const ANCHORS: Record<string, string> = { A: '(?<![^])', z: '(?![^])', Z: END_OF_LAST_LINE, R: '(?:\\r\\n|[\\n-\\r])' }

const ESCAPE = String.raw`\\Q[^]*?(?:\\E|$)|\\[pPx]\{[^}]*\}|\\[pP]\w|\\[^]`
const CLASS = String.raw`\[\^?\]?(?:${ESCAPE}|[^\]\\])*\]`
const TOKEN = new RegExp(String.raw`${ESCAPE}|${CLASS}|\(\?<\w+>|\(\?<?[^]|\{\d+(?:,\d*)?\}\+?|[*+?]\+|[^]`, 'g')

const escapeAll = (text: string) => text.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&')

/** With `groups: false` the result captures nothing, or else its first group is the whole match. */
export function translatePattern(java: string, { groups = true, whole = false } = {}): string {
  const [prefix = '', javaFlags = ''] = /^(?:\(\?([imsu]+)\))+/.exec(java) ?? []
  const tokens: string[] = java.slice(prefix.length).match(TOKEN) ?? []
  const flags = new Set(`${prefix}${javaFlags}`.replace(/[^ims]/g, ''))
  const isWrapped = !groups && tokens.some((token) => /^\\[1-9k]$/.test(token))

  function escaped(token: string, inClass: boolean): string {
    const [letter = '', name] = [token[1], token.slice(2).replace(/^\{(Is)?|\}$/g, '')]
    const set = letter === 'p' || letter === 'P' ? POSIX[name] : SETS[letter]
    if (letter === 'Q') return escapeAll(token.slice(2).replace(/\\E$/, '')).replace(/-/g, inClass ? '\\-' : '-')
    if (set && !inClass) return `[${letter === 'P' ? '^' : ''}${set}]`
    if (set && letter !== 'P') return set
    if (!set && name) {
      flags.add('u')
      return letter === 'x' ? `\\u{${name}}` : `\\${letter}{${name}}`
    }
    if (ANCHORS[letter] && !inClass) return ANCHORS[letter]
    if (/[1-9]/.test(letter)) return `\\${Number(letter) + Number(isWrapped)}`
    if (/[dDwWsSbBnrtfcxuk]/.test(letter)) return token
    if (/[a-z0]/i.test(letter)) throw new Error(`${token} is not supported`)
    return inClass && letter === '-' ? token : escapeAll(letter)
  }

  function translate(token: string): string {
    if (token.startsWith('\\') && token.length > 1) return escaped(token, false)
    if (token.startsWith('[') && token.length > 1) {
      const [, open = '', inside = ''] = /^(\[\^?)(.*)\]$/s.exec(token) ?? []
      const members = inside.replace(new RegExp(`${ESCAPE}|&&|[[\\]]`, 'g'), (part) => {
        if (part === '[' || part === '&&') throw new Error('a character class inside another is not supported')
        return part === ']' ? '\\]' : escaped(part, true)
      })
      return `${open}${members}]`
    }
    if (token === '(?>' || /.\+$/.test(token)) throw new Error(`${token} never gives back, which is not supported`)
    if (/^\(\?[a-z-]/i.test(token)) throw new Error('only the flags (?i), (?m) and (?s) are supported, at the start')
    if (token === '(' || /^\(\?<\w+>/.test(token)) return groups || isWrapped ? token : '(?:'
    // In Java, `$` also matches before a last line break, which most bodies have.
    if (token === '$' && !whole && !flags.has('m')) return END_OF_LAST_LINE
    return token === ']' || token === '}' ? `\\${token}` : token
  }

  const body = tokens.map(translate).join('')
  const pattern = `${flags.size > 0 ? `(?${[...flags].join('')})` : ''}${isWrapped ? `(${body})` : body}`
  try {
    parsePattern(pattern)
  } catch (error) {
    throw new Error(messageOf(error).replace(/^.*: /s, '').toLowerCase())
  }
  return pattern
}

/** Java writes `$0`, `${name}` and `\$` where JavaScript has `$&`, `$<name>` and `$$`. */
export function translateReplacement(java: string): string {
  return java.replace(/\\(.)|\$\{(\w+)\}|\$0|\$(?!\d)/gs, (part, character?: string, name?: string) => {
    if (name) return `$<${name}>`
    return part === '$0' ? '$&' : (character ?? '$').replace('$', '$$$$')
  })
}
