import * as z from 'zod'
import { credential, isTemplated, orTemplate, template } from './values'

const TLS_VERSIONS = ['TLSv1', 'TLSv1.1', 'TLSv1.2', 'TLSv1.3'] as const

/** Reads `TLSv1.2`, `tls 1.2` or `1.2`. */
export function tlsVersionOf(text: string): (typeof TLS_VERSIONS)[number] | undefined {
  const match = /^(?:tls ?v?)?1(?:[._]([0-3]))?$/i.exec(text.trim())
  return match ? TLS_VERSIONS[Number(match[1] ?? 0)] : undefined
}

export function whyNoTlsVersion(text: string): string {
  return /^ssl/i.test(text.trim())
    ? 'SSLv3 and older are broken (RFC 7568) and Node.js cannot speak them; the oldest version is TLSv1'
    : `a TLS version is one of ${TLS_VERSIONS.join(', ')}`
}

const minVersion = template
  .superRefine((text, context) => {
    if (!isTemplated(text) && !tlsVersionOf(text)) context.addIssue({ code: 'custom', message: whyNoTlsVersion(text) })
  })
  .meta({ kind: 'template', examples: [...TLS_VERSIONS] })

const flag = orTemplate(z.boolean(), 'write true or false')

const tls = z.strictObject({
  ca: template
    .meta({ file: 'text' })
    .optional()
    .describe('Certificates of a private authority, as PEM. They are trusted beside the usual ones.'),
  cert: template.meta({ file: 'text' }).optional().describe('The client certificate and its chain, as PEM.'),
  key: credential.meta({ file: 'text' }).optional().describe("The client certificate's private key, as PEM."),
  keystore: credential
    .meta({ file: 'base64' })
    .optional()
    .describe('A PKCS#12 or JKS file with the client certificate and its key, as base64.'),
  password: credential.optional().describe('The password of the keystore, or of an encrypted key.'),
  minVersion: minVersion.optional().describe('The oldest version of TLS to accept. Default: TLSv1.2.'),
  insecure: flag.optional().describe("Accept any certificate. Anyone on the way can then read the API's credentials."),
})

const proxy = z.union([
  template,
  z.strictObject({
    url: template.describe('The address of the proxy, such as http://proxy.example.com:3128.'),
    username: template.optional().describe('The user name that the proxy asks for.'),
    password: credential.optional().describe('The password that the proxy asks for.'),
  }),
])

export const transportKeys = {
  tls: tls.optional().describe('A private authority, a client certificate, or an older version of TLS.'),
  proxy: proxy.optional().describe('An HTTP proxy. Default: the one in HTTPS_PROXY or HTTP_PROXY.'),
}

export type TlsConfig = z.output<typeof tls>
export type ProxyConfig = z.output<typeof proxy>
