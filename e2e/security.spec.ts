import { expect, sendJson, test } from './support'

test('a secret reaches the API, and is in nothing that the browser is sent', async ({ page, user, api }) => {
  const [password, token] = ['pasted-pass-5521', 'typed-token-9917']
  const basic = Buffer.from(`service:${password}`).toString('base64')
  const sent = []
  await page.route('**/*', async (route) => {
    const response = await route.fetch()
    sent.push(JSON.stringify(response.headers()) + (await response.text()))
    await route.fulfill({ response })
  })
  const received = new Set()
  let status = 200
  api.answer = ({ headers }, response) => {
    received.add(headers.authorization)
    if (status === 200) response.setHeader('x-echo', headers.authorization)
    sendJson(response, { items: [{ id: 1, echo: headers.authorization }] }, status)
  }

  await user.newSource('secretive', `${api.url.replace('//', `//service:${password}@`)}/items`)
  await user.open('items')
  await expect(user.node('echo')).toBeVisible()
  await user.open('Connection')
  await user.select('Kind', 'Bearer token')
  await user.field('Token').fill(token)
  await user.button('Test connection').click()
  await user.button('Continue to items').click()
  await user.node('items').click()
  await expect(user.firstRow().first()).toHaveText('1')
  status = 403
  await user.run('The last run failed')
  await user.choose('Advanced')
  await page.reload()
  expect(await user.readYaml()).toMatch(/token: "\{\{ secrets.token \}\}"/)
  await page.getByRole('link', { name: 'Sources' }).click()
  await expect(page.getByRole('listitem').filter({ hasText: 'secretive' })).toContainText('refused')
  await page.unrouteAll({ behavior: 'ignoreErrors' })

  expect([...received]).toEqual([`Basic ${basic}`, `Bearer ${token}`])
  expect(sent.some((text) => text.includes('x-echo'))).toBe(true)
  for (const secret of [password, basic, token]) expect(sent.filter((text) => text.includes(secret))).toEqual([])
})

test('an API key, and a login pasted as the base URL, are sent but kept out of the YAML', async ({ user, api }) => {
  let received
  api.answer = ({ headers }, response) => {
    received = headers
    sendJson(response, [])
  }
  await user.newSource('keyed', `${api.url}/items`)
  await user.select('Kind', 'API key')
  await user.button('Test connection').click()
  await expect(user.results.getByRole('alert')).toContainText('"api_key" has no value')
  await user.field('Value').fill('key-3310')
  await user.button('Test connection').click()
  await expect.poll(() => received?.['x-api-key']).toBe('key-3310')

  await user.field('Base URL').fill(api.url.replace('//', '//service:pass-8842@'))
  await user.button('Test connection').click()
  await expect.poll(() => received.authorization).toBe(`Basic ${btoa('service:pass-8842')}`)
  expect(await user.readYaml()).not.toMatch(/key-3310|pass-8842/)
})

test('a foreign Host or Origin is refused', async ({ request, baseURL }) => {
  const statusOf = async (method, path, headers) => (await request.fetch(path, { method, headers })).status()
  const probe = '/api/sources/none/test'
  expect(await statusOf('GET', '/', {})).toBe(200)
  expect(await statusOf('GET', '/', { host: 'elsewhere.example' })).toBe(403)
  expect(await statusOf('POST', probe, { origin: baseURL })).toBe(200)
  expect(await statusOf('POST', probe, { origin: 'http://elsewhere.example' })).toBe(403)
})
