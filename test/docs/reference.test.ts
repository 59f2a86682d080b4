import { readFileSync } from 'node:fs'
import { expect, test } from 'vitest'
import { sourceJsonSchema } from '../../lib/model/json-schema'
import { REFERENCE_FILE, referencePage } from '../../scripts/reference/page'

/** Every key at any depth, found without the generator's help. The `type` that chooses a variant is a heading. */
function keysIn(schema) {
  if (typeof schema !== 'object' || schema === null) return []
  const own = Object.entries(schema.properties ?? {}).filter(([, shape]) => shape.const === undefined)
  return [...own, ...Object.values(schema).flatMap(keysIn)]
}

const keys = keysIn(sourceJsonSchema())

test('the reference is current: if not, run `npm run reference`', () => {
  expect(readFileSync(REFERENCE_FILE, 'utf8')).toBe(referencePage())
})

test('every key has help text', () => {
  expect(keys.length).toBeGreaterThan(200)
  expect(keys.flatMap(([name, { description }]) => (description ? [] : name))).toEqual([])
})

test('every key has a row with its help text', () => {
  const rows = referencePage()
    .replace(/[`*\\]/g, '')
    .split('\n')
  const isListed = ([name, { description = '' }]) =>
    rows.some((row) => row.startsWith(`| ${name} |`) && row.includes(description.replace(/[`*\\]/g, '')))
  expect(keys.filter((key) => !isListed(key)).map(([name]) => name)).toEqual([])
})
