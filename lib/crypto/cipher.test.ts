import { readFileSync, statSync } from 'node:fs'
import { join } from 'node:path'
import fc from 'fast-check'
import { afterEach, expect, test, vi } from 'vitest'
import { dataDir } from '../system/data-dir'
import { decrypt, encrypt } from './cipher'
import { deriveKey, loadKey } from './key'

const key = deriveKey('a'.repeat(32), 'the test')
afterEach(() => vi.unstubAllEnvs())

test('any text makes the round trip, under a new ciphertext each time', () => {
  const property = fc.property(fc.string({ unit: 'binary' }), fc.array(fc.string()), (text, context) => {
    const ciphertext = encrypt(key, text, context)
    expect(decrypt(key, ciphertext, context)).toBe(text)
    expect(encrypt(key, text, context)).not.toBe(ciphertext)
  })
  fc.assert(property, { seed: 1 })
})

test('a wrong key is told apart from damage and from a wrong place', () => {
  const ciphertext = encrypt(key, 'token', ['ab', 'c'])
  expect(() => decrypt(deriveKey('b'.repeat(32), 'the test'), ciphertext, ['ab', 'c'])).toThrow('another key')
  expect(() => decrypt(key, ciphertext, ['a', 'bc'])).toThrow('another place')
  for (const damaged of ['', 'token', ciphertext.slice(0, -2), ciphertext.slice(0, 20)])
    expect(() => decrypt(key, damaged, ['ab', 'c'])).toThrow('damaged')
})

test('the key file is private, lasts, and can be moved into the variable', () => {
  const made = loadKey()
  const file = join(dataDir(), 'encryption.key')
  expect(statSync(file).mode & 0o777).toBe(0o600)
  expect(loadKey()).toEqual(made)
  vi.stubEnv('INLET_ENCRYPTION_KEY', readFileSync(file, 'utf8').trim())
  vi.stubEnv('INLET_DATA_DIR', join(dataDir(), 'another'))
  expect(loadKey()).toEqual(made)
})

test('a short key is refused', () => {
  vi.stubEnv('INLET_ENCRYPTION_KEY', 'secret')
  expect(loadKey).toThrow('shorter than 32')
})
