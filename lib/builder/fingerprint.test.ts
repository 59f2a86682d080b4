import { expect, test } from 'vitest'
import { fingerprint } from './fingerprint'

test('a connection test goes stale with the connection, and not with a sync', () => {
  const source = { url: 'https://a.test', retries: 1n, syncs: {} }
  expect(fingerprint({ ...source, syncs: { more: {} } })).toBe(fingerprint(source))
  expect(fingerprint({ ...source, retries: 2n })).not.toBe(fingerprint(source))
})
