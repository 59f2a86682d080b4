import { readFileSync } from 'node:fs'
import { expect, test } from './support'

test('raw responses are listed, paged and downloaded, and never shown as a page', async ({ page, user, api }) => {
  await user.newSource('documents', `${api.url}/items`)
  await page.getByRole('link', { name: 'Files', exact: true }).click()
  await expect(page.getByRole('heading', { name: 'No files yet' })).toBeVisible()
  await page.getByRole('link', { name: 'Go to the syncs' }).click()

  api.answer = ({ url }, response) => response.writeHead(200, { 'content-type': 'text/html' }).end(`<h1>${url}</h1>`)
  const call = { path: '/{{ item }}', forEach: { range: { from: 1, to: 101 } }, file: "2024/l'été {{ item }}.html" }
  await user.open('items')
  await user.writeYaml(JSON.stringify({ name: 'documents', url: api.url, syncs: { items: { calls: [call] } } }))
  await user.run('Kept 101 files')
  await page.getByRole('link', { name: 'Browse files' }).click()
  await expect(page.getByText('Files 1–100')).toBeVisible()
  await page.getByRole('link', { name: 'Next page' }).click()
  await expect(user.firstRow()).toHaveText(["2024/l'été 1.html", 'items', '11 B', /now|ago/])

  const link = page.getByRole('link', { name: "2024/l'été 1.html" })
  const [download] = await Promise.all([page.waitForEvent('download'), link.click()])
  expect(download.suggestedFilename()).toBe("l'été 1.html")
  expect(readFileSync(await download.path(), 'utf8')).toBe('<h1>/1</h1>')
  const href = await link.getAttribute('href')
  expect((await page.request.get(href)).headers()['content-type']).toBe('application/octet-stream')
  for (const id of ['999999', '..%2F..%2Fkey'])
    expect((await page.request.get(href.replace(/\d+$/, id))).status()).toBe(404)
})
