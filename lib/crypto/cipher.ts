import { createCipheriv, createDecipheriv, randomBytes } from 'node:crypto'
import { InletError } from '../model/errors'
import type { Key } from './key'

const NONCE_BYTES = 12
const TAG_BYTES = 16
const FORMAT = /^v1\.([0-9a-f]{8})\.([\w-]+)$/

/** Says where a value belongs. It is not stored, and decryption needs the same. */
export type Context = readonly string[]

const associatedData = (context: Context) => Buffer.from(JSON.stringify(context))

/** AES-256-GCM, written as `v1.<key id>.<nonce, data and tag in base64url>`. */
export function encrypt(key: Key, text: string, context: Context): string {
  const nonce = randomBytes(NONCE_BYTES)
  const cipher = createCipheriv('aes-256-gcm', key.bytes, nonce).setAAD(associatedData(context))
  const sealed = Buffer.concat([nonce, cipher.update(text, 'utf8'), cipher.final(), cipher.getAuthTag()])
  return `v1.${key.id}.${sealed.toString('base64url')}`
}

export function decrypt(key: Key, ciphertext: string, context: Context): string {
  const [, keyId, payload = ''] = FORMAT.exec(ciphertext) ?? []
  const fitting = !keyId || keyId === key.id ? key : key.ring?.().find(({ id }) => id === keyId)
  if (!fitting)
    throw new InletError({
      code: 'missing_secret',
      message: `A stored secret was encrypted with another key (${keyId}; the current key is ${key.id}).`,
      fix: 'Restore the old INLET_ENCRYPTION_KEY or encryption.key file, or enter the secret again.',
    })
  try {
    const sealed = Buffer.from(payload, 'base64url')
    const decipher = createDecipheriv('aes-256-gcm', fitting.bytes, sealed.subarray(0, NONCE_BYTES), {
      authTagLength: TAG_BYTES,
    })
    decipher.setAAD(associatedData(context)).setAuthTag(sealed.subarray(-TAG_BYTES))
    return Buffer.concat([decipher.update(sealed.subarray(NONCE_BYTES, -TAG_BYTES)), decipher.final()]).toString()
  } catch {
    throw new InletError({
      code: 'missing_secret',
      message: 'A stored secret is damaged, or was copied from another place.',
      fix: 'Enter the secret again.',
    })
  }
}
