import { mkdtempSync, readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { openEmbedded } from '../lib/database/embedded'
import { expect, expectAccessible, sendJson, test } from './support'

const sourceText = (name, url) =>
  `name: ${name}\nurl: ${url}\nsyncs:\n  items:\n    calls: [{ path: /items, records: /items, table: items }]\n`

async function start(user, api, name) {
  await user.newSource(name, `${api.url}/items`)
  await user.writeYaml(sourceText(name, api.url))
  await user.choose('Basic')
  await user.open('Destination')
}

test('another Postgres server is set up, tested, loaded, browsed and exported', async ({ page, user, api }) => {
  const other = await openEmbedded(mkdtempSync(join(process.env.INLET_E2E_DATA_DIR, 'other-')))
  try {
    const { hostname, port, username, password, pathname } = new URL(other.url)
    api.answer = (_, response) => sendJson(response, { items: [{ id: 1, name: '=1+1' }] })
    await start(user, api, 'elsewhere')
    await user.select('Tables go to', 'Another Postgres server')
    const settings = { Host: hostname, Port: port, Database: pathname.slice(1), User: username, Password: password }
    for (const [label, value] of Object.entries(settings)) await user.field(label).fill(value)
    await user.button('Test destination').click()
    await expect(user.results.getByRole('status')).toHaveText('The destination works.')
    await expectAccessible(page)

    await user.open('items')
    await user.run('Loaded 1 row')
    expect((await other.pool.query('SELECT name FROM elsewhere.items')).rows).toEqual([{ name: '=1+1' }])
    await page.getByRole('link', { name: 'Browse table' }).click()
    await user.button('Export').click()
    const saving = page.waitForEvent('download')
    await page.getByRole('menuitem', { name: 'CSV for spreadsheets' }).click()
    const file = await saving
    expect([file.suggestedFilename(), readFileSync(await file.path(), 'utf8')]).toEqual([
      'items.csv',
      "\ufeffid,name\r\n1,'=1+1\r\n",
    ])
    const parquet = await page.request.get(file.url().replace('format=csv', 'format=parquet'))
    expect((await parquet.body()).subarray(-4).toString()).toBe('PAR1')
  } finally {
    await other.close()
  }
})

test('Parquet files stay inside the export folder', async ({ user, api }) => {
  await start(user, api, 'to_lake')
  await user.select('Tables go to', 'Parquet files in a folder')
  await user.field('Path').fill('../out')
  await user.button('Test destination').click()
  await expect(user.results.getByRole('alert')).toContainText('writes files only inside')
  await user.field('Path').fill('lake')
  await user.open('items')
  await user.run('Loaded 2 rows')
  await expect(user.runPanel).toContainText('1 Parquet file written')
  expect(readdirSync(join(process.env.INLET_E2E_DATA_DIR, 'exports/lake/to_lake/items'))).toHaveLength(1)
  await user.open('Destination')
  await user.select('Tables go to', 'Parquet files on S3')
})
