// Responses that are not JSON, in the tree and in the path fields.
import { expect, expectAccessible, test } from './support'

const lines = (line) => Array.from({ length: 5000 }, (_, index) => line(index + 1)).join('')

async function open(page, user, api, name, type, text) {
  api.answer = (_, response) => response.writeHead(200, { 'content-type': type }).end(text)
  await page.goto('/sources/new')
  await user.field('URL or cURL command').fill(`${api.url}/items`)
  await user.field('Source name').fill(name)
  await user.button('Create source').click()
}

for (const [format, text] of [
  ['xml', `<items>${lines((id) => `<item id="${id}"><name>Name ${id}</name></item>`)}</items>`],
  ['csv', `id;name\r\n${lines((id) => `${id};Name ${id}\r\n`)}`],
]) {
  test(`the tree of ${format} reaches its last record`, async ({ page, user, api }) => {
    await open(page, user, api, `whole_${format}`, `text/${format}`, text)
    await page.getByRole('tree').press('End')
    await page.keyboard.press('ArrowRight')
    await page.keyboard.press('End')
    await expect(page.getByRole('treeitem').last()).toContainText('Name 5000')
    await user.field('Search keys and values').fill('name 4321')
    await expect(page.getByText('1 found')).toBeVisible()
    await expect(page.getByRole('treeitem').last()).toContainText('Name 4321')
    await user.field('Records path').fill(format === 'xml' ? '/items/item' : '/')
    await expect(page.getByText('Matches 5,000 records')).toBeVisible()
  })
}

test('a CSS selector says what it matches', async ({ page, user, api }) => {
  const text =
    '<html><body><ul><li class="item"><a href="/a">A</a><li class="item"><a href="/b">B</a></ul></body></html>'
  await open(page, user, api, 'web_page', 'text/html', text)
  await page.getByText('Response format').click()
  await user.select('Default Format', 'html')
  await user.field('Records path').fill('li.item')
  await expect(page.getByText('Matches 2 records')).toBeVisible()
  await user.node('@href').click()
  await expectAccessible(page)
  await page.getByRole('menuitem', { name: 'Column', exact: true }).click()
  await page.getByText(/^columns: /).click()
  await expect(page.getByText('First value: /a')).toBeVisible()
  await user.field('Records path').fill('table tr')
  await expect(page.getByText('Matches nothing in this response').first()).toBeVisible()
})
