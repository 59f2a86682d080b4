import { constants } from 'node:crypto'
import { readFile } from 'node:fs/promises'
import tls, { type ConnectionOptions, type SecureContextOptions } from 'node:tls'
import { messageOf, placing } from '../../model/errors'
import { type TlsConfig, tlsVersionOf, whyNoTlsVersion } from '../../model/schema/transport'
import type { Locate } from '../../model/source-file'
import type { Context } from '../context'
import { renderText } from '../expression/render'
import { NetworkFault } from './network-fault'
import {
  certificatesIn,
  type Identity,
  identityFromKeystore,
  identityFromPem,
  isKeystore,
  type Refuse,
} from './tls-material'

export interface TlsSettings {
  /** For the origins that the source file names. */
  own: ConnectionOptions
  /** For any other, and for a proxy: no client certificate, and always verified. */
  others: ConnectionOptions
}

type Texts = Partial<Record<keyof TlsConfig, string>>

export async function tlsSettingsOf(config: TlsConfig, locate: Locate, context: Context): Promise<TlsSettings> {
  const refuse: Refuse = (setting, message, fix) =>
    Object.assign(new NetworkFault(message, fix, { stage: 'tls' }), { place: locate(setting) })
  const texts: Texts = {}
  for (const [setting, template] of Object.entries(config)) {
    const text = await renderText(String(template), context.scope).catch(placing(locate, setting))
    if (text) texts[setting as keyof TlsConfig] = text
  }
  context.masker.add(texts.password ?? '')

  const { authorities = [], ...identity } = await identityOf(texts, context, refuse)
  if (texts.ca) authorities.push(...certificatesIn(await pemOf('ca', texts.ca, context, refuse), 'ca', refuse))
  const shared = {
    ...versionOptions(texts.minVersion, refuse),
    ca: authorities.length > 0 ? [...(await usualAuthorities()), ...authorities] : undefined,
  }
  const insecure = texts.insecure?.toLowerCase() === 'true'
  if (insecure) context.tally.warn(insecureWarning(locate))
  let forOthers: tls.SecureContext | undefined
  try {
    return {
      own: { secureContext: tls.createSecureContext({ ...shared, ...identity }), rejectUnauthorized: !insecure },
      // Made when first needed, since reading all the roots again takes a while.
      get others() {
        forOthers ??= tls.createSecureContext(shared)
        return { secureContext: forOthers }
      },
    }
  } catch (error) {
    const message = `The client certificate cannot be used (${messageOf(error)}).`
    throw refuse(texts.keystore ? 'keystore' : 'cert', message, 'Ask for one with a stronger key and signature.')
  }
}

function insecureWarning(locate: Locate): string {
  const { file, line } = locate('insecure')
  return `"tls.insecure" is on (${file}:${line}), so the server's certificate is not checked. Set "tls.ca" instead.`
}

async function identityOf(
  { cert, key, keystore, password }: Texts,
  context: Context,
  refuse: Refuse,
): Promise<Identity> {
  if (keystore) {
    if (cert || key)
      throw refuse('keystore', 'There are two client certificates.', 'Give "keystore", or "cert" and "key".')
    const decoded = Buffer.from(keystore, 'base64')
    const bytes = isKeystore(decoded) ? decoded : await fileOf('keystore', keystore, context, refuse)
    return identityFromKeystore(bytes, password, refuse)
  }
  if (!cert) {
    if (key) throw refuse('key', 'The key has no certificate.', 'Set "tls.cert" too.')
    return {}
  }
  const certText = await pemOf('cert', cert, context, refuse)
  return identityFromPem(certText, key ? await pemOf('key', key, context, refuse) : certText, password, refuse)
}

async function pemOf(setting: keyof TlsConfig, text: string, context: Context, refuse: Refuse): Promise<string> {
  return /-----|\n./.test(text) ? text : String(await fileOf(setting, text, context, refuse))
}

/** The value is never quoted: it may be a damaged key, and no path at all. */
async function fileOf(setting: keyof TlsConfig, path: string, context: Context, refuse: Refuse): Promise<Buffer> {
  const expected = setting === 'keystore' ? 'a PKCS#12 or JKS file as base64' : 'PEM text'
  if (!context.readFile) {
    const fix = 'Upload the file. A path works only from the command line.'
    throw refuse(setting, `"tls.${setting}" is not ${expected}.`, fix)
  }
  return context.readFile(path.trim()).catch((error: NodeJS.ErrnoException) => {
    const message = `"tls.${setting}" is neither ${expected} nor the path of a file that can be read (${error.code}).`
    throw refuse(setting, message, 'Check the value. A path starts from the folder of the source file.')
  })
}

function versionOptions(text: string | undefined, refuse: Refuse): SecureContextOptions {
  if (text === undefined) return {}
  const minVersion = tlsVersionOf(text)
  if (!minVersion)
    throw refuse('minVersion', `"${text}" cannot be used: ${whyNoTlsVersion(text)}.`, 'Change "tls.minVersion".')
  if (minVersion >= 'TLSv1.2') return { minVersion }
  // OpenSSL 3 allows the signatures and the renegotiation of these versions only when told to.
  return {
    minVersion,
    ciphers: `${tls.DEFAULT_CIPHERS}:@SECLEVEL=0`,
    secureOptions: constants.SSL_OP_LEGACY_SERVER_CONNECT,
  }
}

/** Naming any authority makes Node.js forget those that it had. */
async function usualAuthorities(): Promise<string[]> {
  const path = process.env.NODE_EXTRA_CA_CERTS
  const extra = path ? await readFile(path, 'utf8').catch(() => []) : []
  return tls.rootCertificates.concat(extra)
}
