import { execFile } from 'node:child_process'
import { writeFileSync } from 'node:fs'
import https from 'node:https'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { answer, serve } from '../../test/api'
import { createCertificates } from '../../test/certificates'
import { packagePath } from '../system/package-root'

const { folder, run, ca, server } = createCertificates()
const file = join(folder, 'shop.yaml')

function inletTest(args: string[], env: object = { INLET_SECRET_STORE: 'open-sesame' }) {
  const command = [packagePath('bin/inlet.js'), 'test', file, ...args]
  return new Promise<{ status: unknown; out: string; err: string }>((resolve) => {
    execFile(process.execPath, command, { env: { ...process.env, ...env } }, (error, out, err) =>
      resolve({ status: error?.code ?? 0, out, err }),
    )
  })
}

test('inlet test goes through every connection, with files from beside the source', async () => {
  run('openssl pkcs12 -export -in client.crt -inkey client.key -passout pass:open-sesame -out client.p12')
  const good = await serve(() => ({}), https.createServer({ ...server, ca, requestCert: true }))
  const bad = await serve(() => answer(401))
  const text = `name: shop
url: ${bad.url}
connections:
  bank:
    url: ${good.url}
    tls: { ca: authority.crt, keystore: client.p12, password: "{{ secrets.store }}" }
    test: { path: "/{{ params.who }}" }
params: { who: me }
`
  writeFileSync(file, text)

  const all = await inletTest([])
  expect(all).toMatchObject({ status: 1, err: expect.stringContaining('401') })
  expect(all.out).toMatch(/✗ shop\n.*✗ auth.*✓ shop › bank\n.*✓ tls .*TLSv1.3/s)

  const one = await inletTest(['--connection', 'bank', '--param', 'who=you', '--json'])
  expect(one.status).toBe(0)
  expect(JSON.parse(one.out)).toMatchObject({ ok: true, connections: [{ connection: 'bank', insecure: false }] })
  expect(good.requests.map(({ path }) => path)).toEqual(['/me', '/you'])

  expect(await inletTest([], {})).toMatchObject({ status: 2, err: expect.stringContaining('INLET_SECRET_STORE') })
  expect(await inletTest(['--connection', 'bnak'])).toMatchObject({ status: 2, err: expect.stringContaining('"bank"') })
  expect(bad.requests).toHaveLength(1)
})
