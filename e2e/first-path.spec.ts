import { DEMO_TOKEN } from '../lib/demo/handle'
import { expect, sendJson, test } from './support'

async function connectToDemo(user, name, url) {
  await user.newSource(name, url)
  await user.select('Kind', 'Bearer token')
  await user.field('Token').fill(DEMO_TOKEN)
  await user.button('Test connection').click()
  await expect(user.results.getByText('The connection works.')).toBeVisible()
  await expect(user.button('Refresh')).toHaveCount(0)
  await user.results.getByRole('button', { name: /^Continue to/ }).click()
}

test('from a URL to a table paged by cursor', async ({ page, user, baseURL }) => {
  await connectToDemo(user, 'by_cursor', `${baseURL}/demo/orders?limit=100`)
  await expect(user.node('payment_id')).toContainText('7203948571000000001')
  await user.node('data').click()
  await expect(user.field('Records path')).toHaveValue('/data')
  await expect(user.results.getByText('Choose a paging type before you run.')).toBeVisible()
  await expect(user.firstRow().first()).toHaveText('10001')

  await user.select('Paging type', 'Cursor')
  await user.node('next_cursor').click()
  await page.getByRole('tab', { name: 'Table' }).click()
  await expect(page.getByRole('columnheader', { name: 'created_at' })).toContainText('timestamptz')
  await user.button('Use id as key').click()
  await expect(user.field('Key columns')).toHaveValue('id')
  await user.choose('Merge')
  await user.run('Loaded 1,250 rows')

  await page.getByRole('link', { name: 'Browse table' }).click()
  await expect(page.getByText('1,250 rows · 10 columns')).toBeVisible()
  await expect(user.firstRow()).toContainText(['10001', '7203948571000000001'])
  await page.getByRole('button', { name: 'Next page' }).click()
  await expect(user.firstRow()).toContainText(['10201', '7203948571000000201'])
})

test('more syncs, paged by number, offset and Link header', async ({ page, user, baseURL }) => {
  await connectToDemo(user, 'by_others', `${baseURL}/demo/customers`)
  await user.node('customers').click()
  await user.select('Paging type', 'Page number')
  await user.run('Loaded 240 rows')

  for (const [path, records, paging, rows] of [
    ['/demo/reviews', 'results', 'Offset', 430],
    ['/demo/products', 'response', 'Link header', 120],
  ]) {
    await user.button('Add sync').click()
    await user.field('Path, URL or cURL command').fill(path)
    await user.button('Add').click()
    await user.node(records).click()
    await user.select('Paging type', paging)
    await user.run(`Loaded ${rows} rows`)
  }

  await user.open('Settings')
  await user.button('Delete sync').click()
  await page.getByRole('alertdialog').getByRole('button', { name: 'Delete sync' }).click()
  await user.button('Save').click()
  await expect(page.getByText('Saved as version 5')).toBeVisible()
  await page.reload()
  await expect(
    page.getByRole('navigation', { name: 'Outline' }).getByTitle(/^(customers|reviews|products)$/),
  ).toHaveText(['customers', 'reviews'])

  await user.open('Connection')
  await user.button('Delete source').click()
  await page.getByRole('alertdialog').getByRole('button', { name: 'Delete source' }).click()
  await expect(page.getByRole('link', { name: 'New source' })).toBeVisible()
  await expect(page.getByText('by_others')).toHaveCount(0)
})

test('a next URL and the records are picked by keyboard', async ({ page, user, api }) => {
  api.answer = ({ url }, response) =>
    sendJson(
      response,
      url === '/things' ? { following: '/rest', list: [{ id: 1 }] } : { following: null, list: [{ id: 2 }] },
    )
  const press = async (...keys) => {
    for (const key of keys) await page.getByRole('tree').press(key)
  }
  await user.newSource('by_keys', `${api.url}/things`)
  await user.open('things')
  await press('ArrowDown', 'ArrowDown', 'Enter')
  await user.select('Paging type', /^Next URL/)
  await press('ArrowDown', 'Enter')
  await expect(user.field('Next URL path')).toHaveValue('/following')
  await user.run('Loaded 2 rows')
})

test('a run shows its progress, and a cancelled one writes nothing', async ({ page, user, api }) => {
  api.answer = ({ url }, response) => {
    if (url === '/slow') sendJson(response.setHeader('link', '</never>; rel="next"'), [{ id: 1 }, { id: 2 }])
  }
  await user.newSource('cancelled', `${api.url}/slow`)
  await user.open('slow')
  await user.run('Fetched 2 rows…')
  await page.reload()
  await user.button('Cancel').click()
  await expect(user.runPanel.getByRole('status')).toHaveText('Cancelled')
  await page.getByRole('link', { name: 'Data' }).click()
  await expect(page.getByText('No tables yet')).toBeVisible()
})

test('a long response and a wide table draw only what is in view', async ({ page, user, api }) => {
  const record = (id) => Object.fromEntries(Array.from({ length: 80 }, (_, column) => [`c${column}`, id]))
  api.answer = (_, response) =>
    sendJson(
      response,
      Array.from({ length: 5000 }, (_, id) => record(id)),
    )
  await user.newSource('large', `${api.url}/wide`)
  await user.open('wide')
  await page.getByRole('tree').press('End')
  await expect(user.node('4999')).toBeVisible()
  expect(await page.getByRole('treeitem').count()).toBeLessThan(100)
  await user.node('4999').click()
  await expect(user.firstRow().first()).toHaveText('0')
  expect(await page.getByRole('cell').count()).toBeLessThan(1000)
})
