import { readFile } from 'node:fs/promises'
import https from 'node:https'
import { join } from 'node:path'
import type { TLSSocket } from 'node:tls'
import { afterEach, describe, expect, test, vi } from 'vitest'
import { answer, serve } from '../../../test/api'
import { createCertificates, hasProgram } from '../../../test/certificates'
import { failureOf, load } from '../../../test/load'

const { folder, run, read, ca, server, client } = createCertificates()
const password = 'open-sesame'
const p12 = (options = '') =>
  run(`openssl pkcs12 -export -in client.crt -inkey client.key -passout pass:${password} ${options}`.trim()).toString(
    'base64',
  )

async function serveTls(options = {}, handler = (_request): unknown => [{ id: 1 }]) {
  const api = await serve(handler, https.createServer({ ...server, ca, ...options }))
  const sockets: { client?: unknown; version: string | null }[] = []
  api.server.on('secureConnection', (socket: TLSSocket) =>
    sockets.push({ client: socket.getPeerCertificate().subject?.CN, version: socket.getProtocol() }),
  )
  return { ...api, sockets }
}

async function clientSeenWith(tls, inputs = {}) {
  const api = await serveTls({ requestCert: true })
  await load(api.url, { tls: { ca, ...tls } }, {}, inputs)
  return api.sockets[0]?.client
}

afterEach(() => vi.unstubAllEnvs())

describe('the server', () => {
  test('is refused until its authority is given', async () => {
    const api = await serveTls()
    expect(await failureOf(load(api.url))).toMatch(/not trusted.*"tls.ca"/s)
    expect(api.requests).toHaveLength(0)
    expect(await load(api.url, { tls: { ca } })).toMatchObject({ ids: [1], warnings: [] })
  })

  test('must have the name that was asked for', async () => {
    const api = await serveTls(client)
    expect(await failureOf(load(api.url, { tls: { ca } }))).toMatch(/for another host/)
  })

  test('stays trusted by the authorities of the machine when a private one is added', async () => {
    vi.stubEnv('NODE_EXTRA_CA_CERTS', join(folder, 'authority.crt'))
    expect((await load((await serveTls()).url, { tls: { ca: client.cert } })).ids).toEqual([1])
  })

  test('is not checked with insecure, and the run says so', async () => {
    const { url } = await serveTls()
    expect((await load(url, { tls: { insecure: true } })).warnings).toEqual([expect.stringContaining('"tls.insecure"')])
    const templated = { tls: { insecure: '{{ params.lax }}' } }
    expect((await load(url, templated, {}, { params: { lax: true } })).ids).toEqual([1])
    expect(await failureOf(load(url, templated, {}, { params: { lax: 'false' } }))).toMatch(/not trusted/)
  })

  test.each(['TLSv1', 'TLSv1.1'])('may speak %s only when asked for', async (version) => {
    const api = await serveTls({ minVersion: version, maxVersion: version, ciphers: 'DEFAULT:@SECLEVEL=0' })
    expect(await failureOf(load(api.url, { tls: { ca } }))).toMatch(/tls.minVersion/)
    await load(api.url, { tls: { ca, minVersion: version } })
    expect(api.sockets).toMatchObject([{ version }])
  })

  test('is held to a higher version, and never to SSLv3', async () => {
    const { url } = await serveTls({ maxVersion: 'TLSv1.2' })
    expect(await failureOf(load(url, { tls: { ca, minVersion: 1.3 } }))).toMatch(/no TLS version in common/)
    expect(await failureOf(load(url, { tls: { minVersion: 'SSLv3' } }))).toMatch(/RFC 7568/)
  })

  test('that has no TLS is told apart', async () => {
    const { url } = await serve(() => [])
    expect(await failureOf(load(url.replace('http', 'https')))).toMatch(/no TLS.*http:\/\//s)
  })
})

describe('the client certificate', () => {
  test.each([
    ['as it is', (pem) => pem],
    ['with CRLF and a BOM', (pem) => `\ufeff${pem.replaceAll('\n', '\r\n')}`],
    ['with \\n written out', (pem) => pem.replaceAll('\n', '\\n')],
    ['on one line', (pem) => pem.replaceAll('\n', ' ')],
    ['indented under a title', (pem) => `Bag Attributes\n${pem.replace(/^/gm, '  ')}`],
  ])('is read %s', async (_, spell) => {
    const tls = { ca: spell(ca), cert: spell(client.cert), key: '{{ secrets.key }}' }
    expect(await clientSeenWith(tls, { secrets: { key: spell(client.key) } })).toBe('client')
  })

  test('may share a text with its key and chain, in any order', async () => {
    expect(await clientSeenWith({ cert: ca + client.key + client.cert })).toBe('client')
  })

  test.each(['pkey', 'ec'])('may have a key encrypted by openssl %s', async (command) => {
    const key = String(run(`openssl ${command} -in client.key -aes256 -passout pass:${password}`))
    const tls = { cert: client.cert, key }
    expect(await clientSeenWith({ ...tls, password })).toBe('client')
    expect(await failureOf(clientSeenWith(tls))).toMatch(/is encrypted.*"tls.password"/s)
    expect(await failureOf(clientSeenWith({ ...tls, password: 'mistyped' }))).toMatch(/does not open the key/)
  })

  test('may be PKCS#12', async () => {
    const keystore = p12()
    expect(await clientSeenWith({ keystore, password })).toBe('client')
    expect(await failureOf(clientSeenWith({ keystore, password: 'mistyped' }))).toMatch(/does not open the keystore/)
    expect(await failureOf(clientSeenWith({ keystore: keystore.slice(0, 200), password }))).toMatch(/whole .p12/)
    expect(await failureOf(clientSeenWith({ keystore: p12('-legacy'), password }))).toMatch(/legacy.*openssl pkcs12/s)
  })

  test.skipIf(!hasProgram('keytool'))('may be JKS', async () => {
    p12('-out client.p12')
    const stores = '-srckeystore client.p12 -destkeystore client.jks -deststoretype jks'
    run(`keytool -importkeystore ${stores} -srcstorepass ${password} -deststorepass ${password}`)
    const keystore = read('client.jks').toString('base64')
    expect(await clientSeenWith({ keystore, password })).toBe('client')
    expect(await failureOf(clientSeenWith({ keystore, password: 'mistyped' }))).toMatch(/does not open the keystore/)
  })

  test('is read from a path only for a caller that allows it', async () => {
    p12('-out client.p12')
    const tls = { keystore: join(folder, 'client.p12'), password }
    expect(await failureOf(clientSeenWith(tls))).toMatch(/only from the command line/)
    expect(await clientSeenWith(tls, { readFile })).toBe('client')
    expect(await failureOf(clientSeenWith({ keystore: join(folder, 'none') }, { readFile }))).toMatch(/ENOENT/)
  })

  test.each([
    [{ cert: client.cert, key: server.key }, /shop.yaml:\d+: The key .* does not belong/],
    [{ cert: client.cert }, /no PEM private key/],
    [{ key: client.key }, /Set "tls.cert"/],
    [{ cert: client.cert.slice(0, 200), key: client.key }, /holds no PEM certificate/],
    [{ cert: client.cert.replace(/\n.*\n/, '\n'), key: client.key }, /certificate in "tls.cert" is damaged/],
    [{ cert: client.cert, key: client.key.replace(/\n.*\n/, '\n') }, /key in "tls.key" is damaged/],
  ])('that cannot be used is explained (%#)', async (tls, expected) => {
    expect(await failureOf(clientSeenWith(tls))).toMatch(expected)
  })

  test('is asked for by name when the server wants one', async () => {
    expect(await failureOf(clientSeenWith({}))).toMatch(/"tls.cert"/)
  })
})

describe('another origin', () => {
  const redirectTo = (url: string) => serveTls({ requestCert: true }, () => answer(302, '', { location: url }))

  test('that a response chose gets no client certificate', async () => {
    const other = await serveTls({ requestCert: true, rejectUnauthorized: false })
    await load((await redirectTo(other.url)).url, { tls: { ca, ...client } })
    expect(other.sockets).toMatchObject([{ client: undefined }])
  })

  test('that a response chose is checked in spite of insecure', async () => {
    const api = await redirectTo((await serveTls()).url)
    expect(await failureOf(load(api.url, { tls: { insecure: true, ...client } }))).toMatch(/not trusted/)
    expect(api.requests).toHaveLength(1)
  })

  test('that the file names gets the client certificate', async () => {
    const tokens = await serveTls({ requestCert: true }, () => ({ access_token: 'a-fresh-token' }))
    const auth = { type: 'oauth2', grant: 'client_credentials', tokenUrl: tokens.url, clientId: 'inlet' }
    await load((await serveTls()).url, { auth, tls: { ca, ...client } })
    expect(tokens.sockets).toMatchObject([{ client: 'client' }])
  })
})
