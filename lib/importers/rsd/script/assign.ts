// The keywords that set attributes.
import { isCredentialName } from '../../credential-names'
import { descendantsOf, type Element, isKeyword } from '../markup'
import { BY_HAND } from '../refusals'
import { attributeOf } from './conditions'
import { interpolate, unknown } from './interpolate'
import type { Scope } from './scope'
import type { Term } from './terms'

export function assign(element: Element, scope: Scope): void {
  const { name: keyword, attributes, place } = element
  const [item, source] = [attributes.get('item'), attributes.get('copyfrom')]
  const text = attributes.get('value') ?? element.text.trim()
  if (source !== undefined) {
    const copied = scope.items.of(scope.itemNamed(source))
    for (const [name, { term }] of copied) scope.write(`${item ?? '_'}.${name}`, term)
  } else if (keyword === 'api:setm') {
    for (const line of text.split('\n').filter((each) => each.includes('='))) {
      const [name = '', ...value] = line.split('=')
      setText(`${item ? `${item}.` : ''}${name.trim()}`, value.join('=').trim(), scope)
    }
  } else {
    const name = interpolate(attributeOf(element), scope, place)
    if (typeof name !== 'string' || !attributes.get('attr'))
      scope.report.omit(place, `This ${keyword} names no attribute that is known before the run.`, BY_HAND)
    else if (keyword === 'api:unset') scope.write(name, null)
    else if (descendantsOf(element).some(isKeyword))
      scope.write(name, unknown(place, `The value of ${name} has keywords inside it.`))
    else setText(name, text, scope, keyword === 'api:setc')
  }
}

function setText(name: string, text: string, scope: Scope, isConstant = false): void {
  const term = isConstant ? text : interpolate(text, scope, scope.place)
  const label = name.slice(name.lastIndexOf('.') + 1)
  const isWritten = text.length > 1 && term === text && isCredentialName(label) && !/^(true|false|null)$/i.test(text)
  scope.write(name, isWritten ? ({ op: 'written', name: label, value: text } satisfies Term) : term)
}
