import { memo } from './memo'

export type TemplatePart = string | { expression: string }

/** Splits text at its `{{ expression }}` parts. Braces and quotes inside an expression are its own. */
export const parseTemplate = memo((text): TemplatePart[] => {
  const parts: TemplatePart[] = []
  let from = 0
  for (let open = text.indexOf('{{'); open >= 0; open = text.indexOf('{{', from)) {
    const close = findClose(text, open + 2)
    if (open > from) parts.push(text.slice(from, open))
    parts.push({ expression: text.slice(open + 2, close).trim() })
    from = close + 2
  }
  if (from < text.length) parts.push(text.slice(from))
  return parts
})

/** The expression of a template that is one whole `{{ }}`. */
export function wholeExpression(text: string): string | undefined {
  const [first, ...rest] = parseTemplate(text)
  return rest.length === 0 && typeof first === 'object' ? first.expression : undefined
}

export function expressionsOf(template: string): string[] {
  return parseTemplate(template).flatMap((part) => (typeof part === 'string' ? [] : part.expression))
}

function findClose(text: string, from: number): number {
  let depth = 0
  let quote = ''
  for (let i = from; i < text.length; i++) {
    const char = text[i] as string
    if (quote) {
      if (char === '\\') i++
      else if (char === quote) quote = ''
    } else if ('"\'`'.includes(char)) quote = char
    else if (char === '\\') i++
    else if (char === '{') depth++
    else if (char === '}' && depth > 0) depth--
    else if (char === '}' && text[i + 1] === '}') return i
  }
  throw new SyntaxError("a {{ has no closing }} (write {{ '{{' }} for the braces themselves)")
}
