import { stringify } from 'yaml'
import { expect, expectAccessible, sendJson, test } from './support'

const ORDERS = [
  { id: 1, total: '10.50', customer: { name: 'Ada', city: 'Leeds' }, note: null, kind: 'a' },
  { id: 2, total: '7.25', customer: { name: 'Bo', city: 'Oslo' }, note: 'gift', kind: 'a' },
]
const orders = { path: '/orders', records: '/data', paginate: { type: 'none' }, table: 'orders' }

/** Opens the preview of a sync with these calls. `seen` lists what the API gets from then on. */
async function build({ page, user, api }, name, calls, answer, settings = {}) {
  await user.newSource(name, `${api.url}/start`)
  await user.writeYaml(stringify({ name, url: api.url, ...settings, syncs: { main: { calls } } }))
  await user.choose('Basic')
  const seen = []
  api.answer = (request, response) => {
    seen.push(`${request.method} ${request.url}`)
    const body = answer(request, response)
    if (body) sendJson(response, body)
  }
  await user.open('main')
  return {
    seen,
    tab: (name) => user.results.getByRole('tab', { name }).click(),
    headings: () => user.results.getByRole('columnheader'),
    async change(column, ...items) {
      await user.button(`Change column ${column}`).click()
      for (const name of items) await page.getByRole('menuitem', { name, exact: true }).click()
      await expect(page.getByRole('menu')).toHaveCount(0)
    },
  }
}

test('columns are renamed, retyped, kept as JSON, dropped and keyed with no new request', async ({
  page,
  user,
  api,
}) => {
  const { seen, tab, change } = await build({ page, user, api }, 'columns', [orders], () => ({ data: ORDERS }))
  await change('kind', 'Make it the key')
  await expect(user.results.getByText('The key "kind" repeats in 1 of these 2 rows')).toBeVisible()
  await change('kind', 'Drop')
  await user.button('Use note as key').click()
  await expect(user.results.getByText('The key "note" is null in 1 of these 2 rows')).toBeVisible()
  await change('note', 'Take out of the key')
  await change('id', 'Make it the key')
  await change('id', 'Rename')
  await user.field('Column name').fill('note')
  await expect(page.getByText('Another column has this name.')).toBeVisible()
  await user.field('Column name').fill('order_id')
  await user.button('Rename').click()
  await change('total', 'Type', 'date')
  await expect(user.results.getByRole('alert')).toContainText('does not fit the type date')
  await change('total', 'Type', 'numeric')
  await expect(user.firstRow()).toContainText(['10.50'])
  await expectAccessible(page)

  await tab('Schema')
  await expect(page.getByRole('row', { name: '/note' }).getByRole('cell')).toContainText(['/note', 'text', '1', 'gift'])
  await change('customer_city', 'Keep /customer as JSON')
  await expect(page.getByRole('row', { name: /^\/customer / })).toContainText('jsonb')
  await expectAccessible(page)
  expect(seen).toEqual(['GET /orders'])

  await user.button('Run').click()
  await expect(page.getByRole('dialog')).toContainText(
    'Each run replaces all of its rows. It has one row for each order_id.',
  )
  await expectAccessible(page)
  await user.button('Save and run').click()
  await page.getByRole('link', { name: 'Browse table' }).click()
  await expect(page.getByText('2 rows · 4 columns')).toBeVisible()
  await expect(page.getByRole('columnheader')).toHaveText([
    'Row',
    'totalnumeric',
    'order_idbigint',
    'customerjsonb',
    'notetext',
  ])
})

test('a write is shown and asked for, and a failure keeps what came before it', async ({
  page,
  user,
  api,
  context,
}) => {
  const calls = [
    { path: '/reports', json: { of: "it's" }, extract: { report: '/id' } },
    { ...orders, path: '/reports/{{ vars.report }}' },
    { path: '/missing', table: 'other' },
  ]
  const { seen, tab } = await build({ page, user, api }, 'writes', calls, ({ method, url }, response) =>
    url === '/missing'
      ? void sendJson(response, { error: 'gone' }, 404)
      : method === 'POST'
        ? { id: 77 }
        : { data: ORDERS },
  )
  await tab('Requests')
  await expect(page.getByRole('region', { name: 'What would be sent' })).toContainText(`{"of":"it's"}`)
  await expectAccessible(page)
  expect(seen).toEqual([])
  await user.button('Send the request').click()
  await expect(user.results.getByRole('alert')).toContainText('404')
  const requests = page.getByRole('list', { name: 'Requests' }).getByRole('listitem')
  await expect(requests).toContainText(['200POST/reports', '200GET/reports/77', '404GET/missing'])
  await requests.first().click()
  await context.grantPermissions(['clipboard-read', 'clipboard-write'])
  await user.button('Copy as cURL').click()
  await expect(page.getByText('Copied.')).toBeVisible()
  expect(await page.evaluate(() => navigator.clipboard.readText())).toContain(`--data-raw '{"of":"it'\\''s"}'`)
  await expectAccessible(page)

  await tab('Variables')
  await expect(user.results.getByRole('definition').first()).toHaveText('77')
  await expectAccessible(page)
  await tab('Table')
  await user.results.getByRole('button', { name: /^orders/ }).click()
  await expect(user.firstRow()).toContainText(['1', '10.50'])
  expect(seen).toHaveLength(3)
})

test('an edit to a request makes the preview stale, and a slow one can be stopped', async ({ page, user, api }) => {
  let abandoned = false
  const { seen } = await build({ page, user, api }, 'stale', [orders], ({ url }, response) =>
    url === '/orders' ? { data: ORDERS } : void response.on('close', () => (abandoned = true)),
  )
  await expect(user.firstRow()).toContainText(['10.50'])
  await user.field('Path').fill('/slow')
  await expect(user.results.getByText('The settings have changed')).toBeVisible()
  await expect(user.firstRow()).toContainText(['10.50'])
  expect(seen).toEqual(['GET /orders'])
  await user.button('Refresh').click()
  await expect.poll(() => seen).toContain('GET /slow')
  await user.button('Stop the preview').click()
  await expect.poll(() => abandoned).toBe(true)
  await user.field('Path').fill('/orders')
  await expect(user.button('Refresh')).toHaveCount(0)
})

test('a sample stands for the API until it is switched off, and a run says that it needs the API', async ({
  page,
  user,
  api,
}) => {
  const { seen } = await build({ page, user, api }, 'sampled', [orders], () => ({ data: ORDERS }))
  await expect(user.firstRow()).toContainText(['10.50'])
  const chooser = page.waitForEvent('filechooser')
  await user.button('Upload a sample response').click()
  const buffer = Buffer.from('\ufeff{"data":[{"big":9007199254740993}]}')
  await (await chooser).setFiles({ name: 'saved.json', mimeType: 'application/json', buffer })
  await expect(user.firstRow()).toHaveText(['9007199254740993'])
  await user.writeYaml(stringify({ name: 'sampled', url: api.url, syncs: { renamed: { calls: [orders] } } }))
  await user.open('renamed')
  await user.button('Fetch again').click()
  await expect(user.results.getByText('Reading the sample saved.json')).toBeVisible()
  await user.button('Run').click()
  await expect(page.getByRole('dialog')).toContainText('A run never loads a sample')
  await user.button('Not yet').click()
  expect(seen).toHaveLength(1)
  await user.button('Switch to the live API').click()
  await expect(user.firstRow()).toContainText(['10.50'])
  await user.button('Remove sample').click()
  await expect(user.results.getByText('saved.json')).toHaveCount(0)
})

test('a table is mapped to a metadata URL, a file or a CREATE TABLE', async ({ page, user, api }) => {
  const { tab, headings } = await build({ page, user, api }, 'mapped', [orders], ({ url }) => ({
    data: url === '/meta' ? [{ id: 0, shipped: '2024-01-01' }] : ORDERS,
  }))
  await tab('Schema')
  await user.button('Map to a list of columns').click()
  await user.choose('Sample file')
  const chooser = page.waitForEvent('filechooser')
  await user.button('Choose a file').click()
  await (await chooser).setFiles({
    name: 'a.json',
    mimeType: 'application/json',
    buffer: Buffer.from('{"data":[{"paid":true}]}'),
  })
  await expect(user.field('Type of paid')).toHaveValue('boolean')
  await user.choose('Metadata URL')
  await user.field('Path or URL').fill('/meta')
  await user.button('Fetch').click()
  await expect(user.field('Field for shipped')).toHaveValue('/shipped')
  await user.button('Use these columns').click()
  await tab('Table')
  await expect(headings()).toHaveText(['Row', 'idbigint', 'shippeddate'])

  await tab('Schema')
  await user.button('Map to a list of columns').click()
  await page
    .getByRole('dialog')
    .getByRole('textbox')
    .fill('CREATE TABLE o (id int PRIMARY KEY, amount numeric(9,2), city text, later date)')
  await expect(user.field('Field for city')).toHaveValue('/customer/city')
  await user.field('Field for amount').selectOption('/total')
  await expect(page.getByText('3 of 4 columns matched')).toBeVisible()
  await expectAccessible(page)
  await user.button('Use these columns').click()
  await user.run('Loaded 2 rows')
  await page.getByRole('link', { name: 'Browse table' }).click()
  await expect(page.getByText('2 rows · 4 columns')).toBeVisible()
  await expect(user.firstRow()).toHaveText(['1', '10.50', 'Leeds', 'null'])
})
