import { expect, sendJson, test } from './support'

async function expectCauseAndFix(area, cause) {
  const alert = area.getByRole('alert').first()
  await expect(alert).toContainText(cause, { timeout: 40_000 })
  await expect(alert.locator('p').nth(1)).toHaveText(/^[A-Z].* .*[.?]$/)
  await expect(alert).not.toContainText(/\bat .*:\d+:\d+/)
}

async function loadTwoRows(user, api, name) {
  await user.newSource(name, `${api.url}/items`)
  await user.open('items')
  await user.node('items').click()
  await user.run('Loaded 2 rows')
}

async function expectTheTwoRows(page) {
  await page.getByRole('link', { name: 'Data' }).click()
  await expect(page.getByRole('cell')).toHaveText(['1', 'first', '2', 'second'])
}

const FAULTS = {
  not_found: [/404/, (_, response) => sendJson(response, { error: 'no such thing' }, 404)],
  unauthorised: [/401/, (_, response) => sendJson(response, { error: 'who are you' }, 401)],
  html: [
    /HTML/i,
    (_, response) => response.writeHead(200, { 'content-type': 'text/html' }).end('<!doctype html><h1>Sign in</h1>'),
  ],
  refused: [/connection.*refused/i],
}

for (const [name, [cause, answer]] of Object.entries(FAULTS)) {
  test(`${name}: the run and the response give the cause and the fix, and the table stays`, async ({
    page,
    user,
    api,
  }) => {
    await loadTwoRows(user, api, name)
    if (answer) api.answer = answer
    else api.stop()
    await user.button('Run').click()
    await expectCauseAndFix(user.runPanel, cause)
    await page.reload()
    await page.getByRole('tab', { name: 'Response' }).click()
    await expectCauseAndFix(page.getByRole('tabpanel'), cause)
    await expectTheTwoRows(page)
  })
}

test('the connection test explains a 401 and a refused connection', async ({ user, api }) => {
  api.answer = FAULTS.unauthorised[1]
  await user.newSource('untestable', `${api.url}/items`)
  await user.button('Test connection').click()
  await expectCauseAndFix(user.results, /401/)
  api.stop()
  await user.button('Test connection').click()
  await expectCauseAndFix(user.results, /connection.*refused/i)
})

test('a wrong records path', async ({ page, user, api }) => {
  await loadTwoRows(user, api, 'wrong_path')
  await user.field('Records path').fill('/itmes')
  await expectCauseAndFix(page.getByRole('tabpanel'), '/itmes')
  await user.run('The last run failed')
  await expectCauseAndFix(user.runPanel, '/itmes')
  await expectTheTwoRows(page)
})

test('broken YAML names its line, and cannot be saved or run', async ({ page, user, api }) => {
  await loadTwoRows(user, api, 'broken_yaml')
  const problems = page.getByRole('list', { name: 'Problems' })
  const text = await user.readYaml()
  await user.writeYaml(text.replace('records:', 'recrods:'))
  await expect(problems).toHaveText(/Unknown key "recrods".*Did you mean "records"\?.*Line 7/)
  await user.writeYaml(text.replace('url: ', 'url: a: '))
  await expect(problems).toHaveText(/not valid YAML.*Check the indentation.*Line 2/)
  await expect(user.button('Save')).toBeDisabled()
  await expect(user.button('Run')).toBeDisabled()
  await expectTheTwoRows(page)
})

test('text that is not a URL, and a name that is taken', async ({ page, user, api }) => {
  await user.newSource('taken', api.url)
  await page.goto('/sources/new')
  await user.field('URL or cURL command').fill('my orders')
  await user.button('Create source').click()
  await expectCauseAndFix(page.getByRole('main'), 'not an HTTP address')
  await user.field('URL or cURL command').fill(api.url)
  await user.field('Source name').fill('taken')
  await user.button('Create source').click()
  await expectCauseAndFix(page.getByRole('main'), 'already a source named "taken"')
})
