// Keys as people paste them.
import { createPrivateKey, type KeyObject } from 'node:crypto'
import { InletError } from '../../model/errors'
import type { AuthTools } from './auth'

const PEM = /-----BEGIN ((?:[A-Z]+ )?PRIVATE KEY)-----(.*?)-----END \1-----/s
const SPELLINGS = { base64: /^[\w+/-]+={0,2}$/, hex: /^([\da-f]{2})+$/i }

/** Fills in a credential's template and has the result masked, since it may be written in the file itself. */
export async function credentialOf(template: string | undefined, { text, masker }: AuthTools): Promise<string> {
  const value = await text(template ?? '')
  masker.add(value)
  return value
}

export function sharedKeyOf(secret: string, encoding: 'text' | 'base64' | 'hex', setting: string): Buffer {
  const text = secret.trim()
  if (!text) throw new InletError({ code: 'auth', message: `"${setting}" is empty.`, fix: 'Enter its value.' })
  if (encoding === 'text') return Buffer.from(text)
  // Buffer skips what it cannot read, and would sign with another key.
  if (SPELLINGS[encoding].test(text)) return Buffer.from(text, encoding)
  const fix = `Enter it again, or change "${setting}Encoding".`
  throw new InletError({ code: 'auth', message: `"${setting}" is not ${encoding}.`, fix })
}

/** The PEM may stand inside other text, such as a JSON key file, with its line breaks written as \n or lost. */
export function privateKeyOf(text: string, setting: string, { masker }: AuthTools, passphrase = ''): KeyObject {
  const [, label, written = ''] = PEM.exec(text.replace(/\\+[rn]/g, '\n')) ?? []
  if (!label) {
    const fix = 'Paste the whole key, from "-----BEGIN PRIVATE KEY-----" on. A public key or a certificate cannot sign.'
    throw new InletError({ code: 'auth', message: `"${setting}" holds no private key in PEM form.`, fix })
  }
  // The older kind of encrypted key starts with header lines, which have to stay.
  const body = written.includes(':') ? written.trim() : written.replace(/\s/g, '')
  masker.add(written)
  masker.add(body)
  try {
    return createPrivateKey({ key: `-----BEGIN ${label}-----\n${body}\n-----END ${label}-----\n`, passphrase })
  } catch {
    const fix = /ENCRYPTED\b/.test(`${label} ${written.slice(0, 40)}`)
      ? 'It is encrypted: check its passphrase, or decrypt it with "openssl pkey".'
      : 'Paste it again: a part may be missing.'
    throw new InletError({ code: 'auth', message: `The private key in "${setting}" cannot be read.`, fix })
  }
}
