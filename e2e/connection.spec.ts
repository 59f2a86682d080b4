import { execFileSync } from 'node:child_process'
import { once } from 'node:events'
import { mkdirSync, readFileSync } from 'node:fs'
import { createServer } from 'node:https'
import { DEMO_CLIENT } from '../lib/demo/oauth'
import { expect, sendJson, test } from './support'

async function upload(page, label, content) {
  const chooser = page.waitForEvent('filechooser')
  await page.getByRole('button', { name: `Upload ${label}`, exact: true }).click()
  await (await chooser).setFiles({ name: 'file', mimeType: 'application/octet-stream', buffer: Buffer.from(content) })
}

test('Connect is denied, then allowed, and the rows load', async ({ page, user, baseURL }) => {
  await user.newSource('authorized', `${baseURL}/demo/products`)
  await user.select('Kind', 'OAuth 2')
  await user.select('Grant', 'Authorization code')
  await user.field('Token URL').fill('/demo/oauth/token')
  await user.field('Authorize URL').fill(`${baseURL}/demo/oauth/authorize`)
  await user.field('Client ID').fill(DEMO_CLIENT.clientId)
  await user.field('Client secret').fill(DEMO_CLIENT.clientSecret)
  await expect(user.field('Redirect URI')).toHaveValue(`${baseURL}/oauth/callback`)
  const auth = page.getByRole('region', { name: 'Authentication' })

  await user.button('Connect').click()
  await user.button('Deny').click()
  await expect(auth.getByRole('alert')).toContainText('Access was denied')
  await expect(auth.getByRole('status')).toHaveText('Not connected')

  await user.button('Connect').click()
  const callback = page.waitForRequest(/oauth\/callback\?code/)
  await user.button('Allow').click()
  await expect(auth.getByRole('status')).toHaveText('Connected')
  await user.open('products')
  await user.run('Loaded 120 rows')

  await page.goto((await callback).url())
  await expect(page.getByText('This authorization has expired')).toBeVisible()
})

test('a secret does not follow the URL to another address until it is entered again', async ({
  page,
  user,
  api,
  baseURL,
}) => {
  const received = []
  api.answer = ({ headers }, response) => {
    received.push(headers.authorization)
    sendJson(response, [])
  }
  await user.newSource('moved', `${baseURL}/demo/orders`)
  await user.select('Kind', 'Bearer token')
  await user.field('Token').fill('first-token-1')
  await user.field('Base URL').fill(api.url)
  await expect(
    page.getByText(`Enter it again. Since it was entered, the source has a new destination: ${api.url}.`),
  ).toBeVisible()
  await user.button('Test connection').click()
  await expect(user.results.getByRole('alert')).toContainText('The secret "token" was not sent')
  expect(received).toEqual([])

  await user.open('Secrets 1 to enter')
  await user.field('token').fill('second-token-2')
  await user.button('Test connection').click()
  await expect(page.getByText('The connection works.')).toBeVisible()
  expect(received).toEqual(['Bearer second-token-2'])
  await expect(page.getByText('1 to enter')).toBeHidden()
  await user.button('Delete secret').click()
  await page.getByRole('alertdialog').getByRole('button', { name: 'Delete secret' }).click()
  await expect(page.getByText('it has no value yet')).toBeVisible()
})

test('a named connection signs in by login calls built in the form', async ({ page, user, api }) => {
  api.answer = async (request, response) => {
    const body = Buffer.concat(await request.toArray()).toString()
    if (request.url === '/login')
      return sendJson(response, { id: 'session-77' }, body === '{"password":"pass-6630"}' ? 200 : 403)
    sendJson(response, [{ id: 1 }], request.headers['x-session'] === 'session-77' ? 200 : 401)
  }
  await user.newSource('signed_in', `${api.url}/items`)
  await user.button('Add connection').click()
  await user.select('Kind', 'Login calls')
  await user.field('Path').fill('/login')
  await user.field('JSON body').fill('{"password": "pass-6630"}')
  await user.field('New field').fill('session')
  await page.keyboard.press('Tab')
  await page.keyboard.type('/id')
  await page.getByText('Sent with every request').click()
  await user.field('New header').fill('X-Session')
  await page.keyboard.press('Tab')
  await page.keyboard.type('{{ vars.session }}')
  await user.button('Test connection').click()
  await expect(page.getByRole('list', { name: 'Stages' })).toContainText('Authenticate')
  await expect(page.getByText('The connection works.')).toBeVisible()

  await user.open('items')
  await page.getByRole('region', { name: 'Request' }).getByRole('button', { name: 'Connection' }).click()
  await page.getByRole('option', { name: 'other' }).click()
  await user.open('other')
  await user.field('Connection name').fill('portal')
  await page.keyboard.press('Enter')
  await user.open('items')
  await user.run('Loaded 1 row')
  const yaml = await user.readYaml()
  expect(yaml).toMatch(/connection: portal/)
  expect(yaml).not.toMatch(/pass-6630/)
})

test('uploads keep private material out of the YAML, and insecure shows a badge', async ({ page, user, api }) => {
  await user.newSource('uploaded', `${api.url}/items`)
  await page.getByText('TLS and proxy').click()
  await user.button('Add TLS').click()
  await user.field('Insecure').check()
  await upload(
    page,
    'Certificate authority',
    '\ufeff-----BEGIN CERTIFICATE-----\r\npublic\r\n-----END CERTIFICATE-----\r\n',
  )
  await expect(user.field('Certificate authority')).toHaveValue('1 certificate')
  await upload(page, 'Key', '-----BEGIN PRIVATE KEY-----\nhidden\n-----END PRIVATE KEY-----\n')
  await expect(page.getByText('Stored encrypted as secrets.tls_key')).toBeVisible()
  await user.field('Minimum version').fill('SSLv3')
  await expect(user.field('Minimum version')).toHaveAccessibleDescription(/RFC 7568/)
  await user.field('Minimum version').clear()
  await expect(page.getByRole('navigation', { name: 'Outline' })).toContainText('Insecure')
  await user.button('Save').click()
  await expect(page.getByText('Saved as version 2')).toBeVisible()
  const yaml = await user.readYaml()
  expect(yaml).toMatch(/ca: \|\n\s+-----BEGIN CERTIFICATE-----\n\s+public/)
  expect(yaml).not.toMatch(/hidden/)
  await page.getByRole('link', { name: 'Sources' }).click()
  await expect(page.getByRole('listitem').filter({ hasText: 'uploaded' })).toContainText('Insecure')
})

test('a long wait shows until when, and can be cancelled', async ({ user, api }) => {
  api.answer = (_, response) => sendJson(response.setHeader('retry-after', '600'), {}, 429)
  await user.newSource('patient', `${api.url}/items`)
  await user.open('items')
  await user.run(/^Waiting until .*\d:\d\d/)
  await user.button('Cancel').click()
  await expect(user.runPanel.getByRole('status')).toHaveText('Cancelled')
})

test('an uploaded authority and PKCS#12 file get into a server that demands a client certificate', async ({
  page,
  user,
}, { outputDir: cwd }) => {
  mkdirSync(cwd, { recursive: true })
  const openssl = (words) => execFileSync('openssl', words.split(' '), { cwd, stdio: 'pipe' })
  openssl('req -x509 -newkey rsa:2048 -nodes -keyout key -out cert -subj /CN=both -addext subjectAltName=IP:127.0.0.1')
  const keystore = openssl('pkcs12 -export -in cert -inkey key -passout pass:store-pass')
  const [cert, key] = ['cert', 'key'].map((name) => readFileSync(`${cwd}/${name}`))
  const server = createServer({ cert, key, ca: cert, requestCert: true }, (_, response) => sendJson(response, []))
  await once(server.listen(0, '127.0.0.1').unref(), 'listening')

  await user.newSource('mutual', `https://127.0.0.1:${server.address().port}/items`)
  await page.getByText('TLS and proxy').click()
  await user.button('Add TLS').click()
  await upload(page, 'Certificate authority', cert)
  await expect(user.field('Certificate authority')).toHaveValue('1 certificate')
  await user.button('Test connection').click()
  await expect(user.results.getByRole('alert')).toContainText('certificate')
  await upload(page, 'Keystore', keystore)
  await expect(page.getByText('Stored encrypted as secrets.tls_keystore')).toBeVisible()
  await user.field('Password').fill('store-pass')
  await user.button('Test connection').click()
  await expect(page.getByText('The connection works.')).toBeVisible()
  server.close()
})
