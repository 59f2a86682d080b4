import { job } from '../test/dataworks-files'
import { expect, sendJson, test } from './support'

const WAYS = {
  async value(dialog) {
    await dialog.getByLabel('day', { exact: true }).fill('$bizdate')
  },
  async line(dialog) {
    await dialog.getByLabel('Scheduling parameters').fill('day=$bizdate')
    await dialog.getByLabel('Scheduling parameters').press('Enter')
    await expect(dialog.getByText('$formatDate(run.date')).toBeVisible()
  },
}

for (const [way, assign] of Object.entries(WAYS))
  test(`a DataWorks job is imported with a scheduling parameter that is given as a ${way}`, async ({
    page,
    user,
    api,
  }) => {
    api.answer = ({ url }, response) =>
      sendJson(response, { data: [{ id: 1, name: `day ${new URL(url, api.url).searchParams.get('day')}` }] })
    const script = JSON.stringify(job({ url: `${api.url}/items`, parameters: `day=\${day}` }))
    await page.goto('/sources/new')
    await user.button('Import').click()
    const dialog = page.getByRole('dialog', { name: 'Import a source' })
    await dialog
      .locator('input[type=file]')
      .setInputFiles({ name: `dataworks_${way}.json`, mimeType: 'text/plain', buffer: Buffer.from(script) })

    await assign(dialog)
    await dialog.getByRole('button', { name: 'Create source' }).click()
    await page.waitForURL(/sync=dataworks_/)
    await expect(page.getByText(/^day \d{8}$/).first()).toBeVisible()
  })
