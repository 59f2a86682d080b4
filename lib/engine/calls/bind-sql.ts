import { textOf } from '../../json/stringify'
import type { Json } from '../../json/value'
import { parseTemplate } from '../../model/syntax/template'
import { evaluate, type Scope } from '../expression/evaluate'

// A template's value stands in the text as its number between two NULs, which SQL cannot hold.
const VALUE = /\0(\d+)\0/g
const TOKEN =
  /--.*|\/\*[\s\S]*?\*\/|"[^"]*"|(?:\b(date|timestamptz|timestamp|interval)\s*)?('(?:[^']|'')*')|\b(not\s+in|in|any|all)\s*\(\s*'?\0(\d+)\0'?\s*\)|\0(\d+)\0/gi

/** Each `{{ }}` becomes a bound parameter, with or without quotes around it. In `in ( )` and `any ( )` it may be a list. */
export async function bindSql(template: string, scope: Scope): Promise<{ sql: string; values: (string | null)[] }> {
  const given: Json[] = []
  let text = ''
  for (const part of parseTemplate(template)) {
    text += typeof part === 'string' ? part : `\0${given.push(await evaluate(part.expression, scope, 'fail')) - 1}\0`
  }
  const values: (string | null)[] = []
  const bind = (value: Json | undefined) => `$${values.push(value == null ? null : textOf(value))}`

  const sql = text.replace(
    TOKEN,
    (token, type?: string, quoted?: string, test?: string, list?: string, bare?: string) => {
      if (bare) return bind(given[Number(bare)])
      if (test) {
        const operator = /^in$/i.test(test) ? '= any' : /^not/i.test(test) ? '<> all' : test
        return `${operator} (${bind(arrayOf(given[Number(list)] ?? null))})`
      }
      if (!quoted?.includes('\0')) return token.replace(VALUE, '?')
      const whole = /^'\0(\d+)\0'$/.exec(quoted)?.[1]
      const value = whole
        ? bind(given[Number(whole)])
        : `(${quoted.replace(VALUE, (_, index) => `' || ${bind(given[Number(index)])} || '`)})`
      return type ? `${value}::${type}` : value
    },
  )
  return { sql, values }
}

function arrayOf(value: Json): string {
  const spell = (item: Json) => (item === null ? 'NULL' : `"${textOf(item).replace(/["\\]/g, '\\$&')}"`)
  return `{${[value].flat().map(spell).join()}}`
}
