import { expect, test } from 'vitest'
import { parseXml } from './parser'
import { fieldsOf, Shape } from './shape'

function fieldsIn(text, shape = new Shape()) {
  const [element] = parseXml(text).children
  shape.learn(element)
  return fieldsOf(element)
}

test('an element with 50,000 attributes is read', () => {
  const attributes = Array.from({ length: 50_000 }, (_, index) => `a${index}="x"`).join(' ')
  expect(Object.keys(fieldsIn(`<i ${attributes}/>`))).toHaveLength(50_000)
})

test('a long list is read after its prefix has changed', () => {
  const shape = new Shape()
  fieldsIn('<i><a:x>1</a:x></i>', shape)
  expect(fieldsIn(`<i>${'<b:x>1</b:x>'.repeat(100_000)}</i>`, shape).x).toHaveLength(100_000)
})
