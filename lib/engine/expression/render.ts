import { textOf } from '../../json/stringify'
import { isObject, type Json } from '../../json/value'
import { parseTemplate, wholeExpression } from '../../model/syntax/template'
import { evaluate, type Missing, type Scope } from './evaluate'

/** Spells a value for the place where it lands. `before` is the text so far. */
export type Escape = (value: Json, before: string, expression: string) => string

export const asText: Escape = (value) => textOf(value ?? '')

/** A template that is one whole `{{ }}` keeps its value's type; any other is text. */
export function render(template: string, scope: Scope, missing: Missing = 'fail'): Promise<Json> {
  const expression = wholeExpression(template)
  return expression === undefined ? renderText(template, scope, asText, missing) : evaluate(expression, scope, missing)
}

export async function renderText(template: string, scope: Scope, spell = asText, missing: Missing = 'fail') {
  let text = ''
  for (const part of parseTemplate(template)) {
    text +=
      typeof part === 'string' ? part : spell(await evaluate(part.expression, scope, missing), text, part.expression)
  }
  return text
}

/** Renders each string inside a value. An entry whose template gives null is left out; a written null stays. */
export async function renderJson(value: Json, scope: Scope): Promise<Json> {
  if (typeof value === 'string') return render(value, scope)
  if (Array.isArray(value)) return Promise.all(value.map((item) => renderJson(item, scope)))
  if (!isObject(value)) return value
  const entries: [string, Json][] = []
  for (const [key, field] of Object.entries(value)) {
    const rendered = await renderJson(field, scope)
    if (rendered !== null || field === null) entries.push([key, rendered])
  }
  return Object.fromEntries(entries)
}
