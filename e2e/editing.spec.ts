import { expect, test } from './support'

test('forms keep the comments in the YAML, and a draft outlives a reload', async ({ page, user, api }) => {
  await user.newSource('commented', `${api.url}/items`)
  await user.open('items')
  await user.choose('YAML')
  const yaml = user.field('Source YAML')
  await yaml.fill((await yaml.inputValue()).replace('path: /items', 'path: /items # the short list'))
  await user.choose('Form')
  await user.field('Path').fill('/all')
  await user.field('New parameter').fill('state')
  await page.keyboard.press('Tab')
  await page.keyboard.type('open')
  await user.choose('YAML')
  await expect(page).toHaveURL(/sync=items&view=yaml/)
  await page.reload()
  await expect(yaml).toHaveValue(/path: \/all # the short list\n\s+query:\n\s+state: open\n/)
  await user.button('Save').click()
  await expect(page.getByText('Saved as version 2')).toBeVisible()
})

test("a second tab cannot overwrite the first one's save", async ({ page, context, user, api }) => {
  await user.newSource('two_tabs', `${api.url}/items`)
  const other = await context.newPage()
  await other.goto(page.url())
  await other.getByLabel('Base URL').fill(`${api.url}/theirs`)
  await other.getByRole('button', { name: 'Save', exact: true }).click()
  await expect(other.getByText('Saved as version 2')).toBeVisible()
  await user.field('Base URL').fill(`${api.url}/mine`)
  await user.button('Save').click()
  await expect(page.getByText('This source was saved elsewhere')).toBeVisible()
  await user.button('Discard').click()
  await expect(user.field('Base URL')).toHaveValue(`${api.url}/theirs`)
})

test('the theme follows the system until one is chosen, which then comes with the HTML', async ({ page, user }) => {
  await page.emulateMedia({ colorScheme: 'dark' })
  await page.goto('/')
  await expect(page.locator('body')).toHaveCSS('background-color', 'rgb(11, 13, 16)')
  await page.getByTitle('Light').click()
  await expect(page.locator('body')).toHaveCSS('background-color', 'rgb(248, 249, 250)')
  expect(await (await page.reload()).text()).toContain('data-theme="light"')
  await expect(user.field('Light')).toBeChecked()
})

test('an unknown source is not found', async ({ page }) => {
  expect((await page.goto('/sources/nothing')).status()).toBe(404)
  await expect(page.getByRole('heading', { name: 'Page not found' })).toBeVisible()
})
