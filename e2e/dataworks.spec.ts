import { job } from '../test/dataworks-files'
import { expect, sendJson, test } from './support'

test('a DataWorks job is imported with its scheduling parameters', async ({ page, user, api }) => {
  api.answer = ({ url }, response) =>
    sendJson(response, { data: [{ id: 1, name: `day ${new URL(url, api.url).searchParams.get('day')}` }] })
  const script = JSON.stringify(job({ url: `${api.url}/items`, parameters: `day=\${day}` }))
  await page.goto('/sources/new')
  await user.button('Import').click()
  const dialog = page.getByRole('dialog', { name: 'Import a source' })
  await dialog
    .locator('input[type=file]')
    .setInputFiles({ name: 'dataworks_daily.json', mimeType: 'text/plain', buffer: Buffer.from(script) })

  await dialog.getByLabel('Scheduling parameters').fill('day=$bizdate')
  await dialog.getByLabel('Scheduling parameters').press('Enter')
  await expect(dialog.getByText('$formatDate(run.date')).toBeVisible()
  await dialog.getByRole('button', { name: 'Create source' }).click()
  await page.waitForURL(/sync=dataworks_daily/)
  await expect(page.getByText(/^day \d{8}$/).first()).toBeVisible()
})
