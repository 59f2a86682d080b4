import { expect, test } from 'vitest'
import { call } from '../model/schema/call'
import { connection } from '../model/schema/connection'
import { formOf, shapeOf } from './shape'

const fields = shapeOf(connection).fields()

test('facts come through optional, default and preprocess', () => {
  expect(fields.concurrency).toMatchObject({ is: 'number', optional: true, fallback: 8 })
  expect(fields.timeout).toMatchObject({ is: 'text', kind: 'duration', description: expect.any(String) })
  expect(fields.tls.fields().keystore).toMatchObject({ is: 'text', secret: true, file: 'base64' })
})

test('kinds, long forms and "exactly one of" are told apart', () => {
  expect(fields.auth.options.get('login').fields().calls.item()).toBe(shapeOf(call))
  expect([formOf(fields.proxy, 'text').is, formOf(fields.proxy, {}).is]).toEqual(['text', 'object'])
  const extractor = formOf(shapeOf(call).fields().extract.item(), {})
  expect(extractor.oneOf).toEqual(expect.arrayContaining(['path', 'header', 'cookie']))
  expect(extractor.oneOf).not.toContain('optional')
  expect(shapeOf(call).oneOf).toEqual([])
})

test('every key of every auth kind has a control of its own sort', () => {
  const unknown = [...fields.auth.options].flatMap(([type, shape]) =>
    Object.entries(shape.fields()).flatMap(([key, { is, kind }]) => (is === 'json' && !kind ? `${type}.${key}` : [])),
  )
  expect(unknown).toEqual([])
})
