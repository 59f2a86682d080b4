// Certificates and keys, from the forms in which people have them to the ones that Node.js takes.
import { createPrivateKey, type KeyObject, X509Certificate } from 'node:crypto'
import { createSecureContext, type SecureContextOptions } from 'node:tls'
import { messageOf } from '../../model/errors'
import type { TlsConfig } from '../../model/schema/transport'
import { pemBlocks } from './pem'

export type Refuse = (setting: keyof TlsConfig, message: string, fix: string) => Error

/** A client's identity, and the authorities that came with it. */
export type Identity = Pick<SecureContextOptions, 'cert' | 'key' | 'pfx' | 'passphrase'> & { authorities?: string[] }

const JKS = 'feedfeed'
const JCEKS = 'cececece'
const CONVERT = 'keytool -importkeystore -srckeystore OLD -destkeystore new.p12 -deststoretype pkcs12'

export function certificatesIn(text: string, setting: 'ca' | 'cert', refuse: Refuse): string[] {
  const blocks = pemBlocks(text, 'CERTIFICATE')
  const fix = 'Give the whole PEM text, from -----BEGIN CERTIFICATE----- to -----END CERTIFICATE-----.'
  if (blocks.length === 0) throw refuse(setting, `"tls.${setting}" holds no PEM certificate.`, fix)
  try {
    return blocks.map((block) => new X509Certificate(block).toString())
  } catch {
    throw refuse(setting, `A certificate in "tls.${setting}" is damaged.`, fix)
  }
}

export function identityFromPem(cert: string, key: string, password: string | undefined, refuse: Refuse): Identity {
  const chain = certificatesIn(cert, 'cert', refuse)
  const privateKey = privateKeyIn(key, password, refuse)
  const own = chain.find((each) => new X509Certificate(each).checkPrivateKey(privateKey))
  if (!own) {
    const message = 'The key in "tls.key" does not belong to the certificate in "tls.cert".'
    throw refuse('key', message, 'Use the key with which this certificate was requested.')
  }
  return {
    cert: [own, ...chain.filter((each) => each !== own)].join('\n'),
    key: privateKey.export({ type: 'pkcs8', format: 'pem' }),
  }
}

function privateKeyIn(text: string, password: string | undefined, refuse: Refuse): KeyObject {
  const [key] = pemBlocks(text, 'PRIVATE KEY')
  const fix = 'Give the whole PEM text of the private key, with its BEGIN and END lines, in "tls.key".'
  if (!key) throw refuse('key', 'The client certificate has no PEM private key.', fix)
  try {
    return createPrivateKey({ key, passphrase: password ?? '' })
  } catch {
    if (/ENCRYPTED\b/.test(key)) throw wrongPassword('key', password, refuse)
    throw refuse('key', 'The key in "tls.key" is damaged.', fix)
  }
}

export function isKeystore(bytes: Buffer): boolean {
  return new RegExp(`^(308[0-3]|${JKS}|${JCEKS})`).test(bytes.toString('hex', 0, 4))
}

export async function identityFromKeystore(
  bytes: Buffer,
  password: string | undefined,
  refuse: Refuse,
): Promise<Identity> {
  const magic = bytes.toString('hex', 0, 4)
  if (magic === JCEKS) throw refuse('keystore', 'The keystore is in the JCEKS format.', `Convert it: ${CONVERT}`)
  if (magic === JKS) return identityFromJks(bytes, password, refuse)
  const identity = { pfx: bytes, passphrase: password }
  try {
    createSecureContext(identity)
    return identity
  } catch (error) {
    const reason = messageOf(error)
    if (/mac verify/i.test(reason)) throw wrongPassword('keystore', password, refuse)
    if (/unsupported/i.test(reason)) {
      throw refuse(
        'keystore',
        'The keystore is a legacy PKCS#12 file, encrypted with a cipher such as RC2 that Node.js no longer has.',
        'Convert it with "openssl pkcs12 -legacy -in old.p12 -out client.pem", and give that file as "tls.cert" and "tls.key".',
      )
    }
    throw refuse(
      'keystore',
      `The keystore is not a PKCS#12 or JKS file with a certificate and its key (${reason}).`,
      'Give the whole .p12, .pfx or .jks file. Certificates that are only to be trusted go in "tls.ca".',
    )
  }
}

async function identityFromJks(bytes: Buffer, password: string | undefined, refuse: Refuse): Promise<Identity> {
  const { toPem } = (await import('jks-js')).default
  let entries: { ca?: string; cert?: string; key?: string }[]
  try {
    entries = Object.values(toPem(bytes, password ?? ''))
  } catch (error) {
    if (/password|recover/i.test(messageOf(error))) throw wrongPassword('keystore', password, refuse)
    throw refuse('keystore', `The JKS keystore cannot be read (${messageOf(error)}).`, `Convert it: ${CONVERT}`)
  }
  const [own, ...others] = entries.filter(({ key }) => key)
  if (others.length > 0) {
    const message = 'The keystore holds several keys, and Inlet cannot tell which to use.'
    throw refuse('keystore', message, `Copy one out: ${CONVERT} -srcalias NAME`)
  }
  return { cert: own?.cert, key: own?.key, authorities: entries.flatMap(({ ca }) => ca ?? []) }
}

function wrongPassword(what: 'key' | 'keystore', password: string | undefined, refuse: Refuse): Error {
  return password
    ? refuse('password', `The password does not open the ${what}.`, 'Correct "tls.password".')
    : refuse(what, `The ${what} is encrypted, and no password is given.`, 'Set "tls.password".')
}
