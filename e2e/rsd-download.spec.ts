import { readFileSync } from 'node:fs'
import { expect, expectAccessible, test } from './support'

test('a sync is downloaded as RSD, once nothing stands in the way', async ({ page, user, api }, info) => {
  await user.newSource('to_rsd', `${api.url}/items`)
  await user.open('items')
  const call = { path: '/items', records: '/items', paginate: { type: 'none' }, table: 'items' }
  const write = (call) =>
    user.writeYaml(JSON.stringify({ name: 'to_rsd', url: api.url, syncs: { items: { calls: [call] } } }))
  const dialog = page.getByRole('dialog', { name: 'Download items as RSD' })
  async function open() {
    await user.button('Actions for items').click()
    await page.getByRole('menuitem', { name: 'Download as RSD' }).click()
  }

  await write({ ...call, filter: 'record.id > 1' })
  await open()
  await expect(dialog.getByRole('alert')).toHaveText([/"filter" cannot be written/, /columns are not known yet/])
  await page.screenshot({ path: info.outputPath('refused.png') })
  await user.button('Close').click()

  await write(call)
  await user.run('Loaded 2 rows')
  await open()
  await expect(user.field('RSD file')).toHaveValue(/<attr name="id" xs:type="long"/)
  await page.screenshot({ path: info.outputPath('ready.png') })
  await expectAccessible(page)
  const [download] = await Promise.all([page.waitForEvent('download'), user.button('Download').click()])
  expect(download.suggestedFilename()).toBe('items.rsd')
  expect(readFileSync(await download.path(), 'utf8')).toContain(`value="${api.url}/items"`)
})
