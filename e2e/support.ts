import { once } from 'node:events'
import { createServer } from 'node:http'
import AxeBuilder from '@axe-core/playwright'
import { test as base, expect } from '@playwright/test'

export { expect }

export const sendJson = (response, body, status = 200) =>
  response.writeHead(status, { 'content-type': 'application/json' }).end(JSON.stringify(body))

/** Fails on any serious or critical violation that axe finds in what the page now shows, in either theme. */
export async function expectAccessible(page) {
  // Colours are measured, so none may be caught halfway from one theme to the other.
  await page.addStyleTag({ content: '* { transition: none !important }' })
  for (const colorScheme of ['dark', 'light']) {
    await page.emulateMedia({ colorScheme })
    // Scripts hear of the new theme in the next frame, and draw it in the one after.
    await page.evaluate(() => new Promise((drawn) => requestAnimationFrame(() => requestAnimationFrame(drawn))))
    // React Aria announces a pending button by a hidden node, which outlives the button by some seconds.
    const { violations } = await new AxeBuilder({ page }).exclude('[data-live-announcer]').setLegacyMode().analyze()
    const serious = violations.filter(({ impact }) => impact === 'serious' || impact === 'critical')
    expect(
      serious.flatMap(({ id, nodes }) =>
        nodes.map(({ html, any }) => `${colorScheme}, ${id}: ${html} ${any[0]?.message ?? ''}`),
      ),
    ).toEqual([])
  }
}

/** What a user does, in the words on the screen. */
function userOf(page) {
  const button = (name) => page.getByRole('button', { name, exact: true })
  const field = (name) => page.getByLabel(name, { exact: true })
  const choose = (label) => page.getByRole('radiogroup').getByText(label, { exact: true }).click()
  const runPanel = page.getByRole('region', { name: 'Run' })
  // The editor draws only the lines in view, so its text goes in and out by the clipboard.
  async function selectAllYaml() {
    await page.context().grantPermissions(['clipboard-read', 'clipboard-write'])
    await choose('Advanced')
    await field('Source YAML').focus()
    await page.keyboard.press('ControlOrMeta+a')
  }
  return {
    button,
    field,
    runPanel,
    results: page.getByRole('region', { name: 'Results' }),
    node: (label) =>
      page
        .getByRole('treeitem')
        .filter({ has: page.getByText(label, { exact: true }) })
        .first(),
    choose,
    open: (item) =>
      page
        .getByRole('navigation', { name: 'Outline' })
        .getByRole('button', { name: new RegExp(`^${item}`) })
        .click(),
    firstRow: () => page.locator('tbody tr').first().getByRole('cell'),
    async select(label, option) {
      await page.getByRole('button', { name: label }).click()
      await page.getByRole('option', { name: option }).click()
    },
    async newSource(name, url) {
      await page.goto('/sources/new')
      await field('URL or cURL command').fill(url)
      await field('Source name').fill(name)
      await button('Create source').click()
      await expect(runPanel).toBeVisible()
      await page.goto(page.url().replace(/\?.*/, ''))
      await expect(button('Test connection')).toBeVisible()
    },
    /** Both open the YAML view. */
    async readYaml() {
      await selectAllYaml()
      await page.keyboard.press('ControlOrMeta+c')
      return page.evaluate(() => navigator.clipboard.readText())
    },
    async writeYaml(text) {
      await selectAllYaml()
      await page.evaluate((text) => navigator.clipboard.writeText(text), text)
      await page.keyboard.press('ControlOrMeta+v')
    },
    async run(outcome) {
      const isFirst = await runPanel.getByText('Not run yet').isVisible()
      await button('Run').click()
      if (isFirst || (await page.getByRole('dialog').isVisible())) await button('Save and run').click()
      await expect(runPanel.getByRole('status')).toHaveText(outcome)
    },
  }
}

export const test = base.extend({
  /** Fails a test on any script error, and on any request from the page to another origin. */
  user: async ({ page, baseURL }, use) => {
    const faults = []
    page.on('pageerror', (error) => faults.push(error.message))
    page.on('request', (request) => request.url().startsWith(`${baseURL}/`) || faults.push(request.url()))
    await use(userOf(page))
    expect(faults).toEqual([])
  },

  /** A real local API. A test sets `api.answer`, and may change it as it goes. */
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern
  api: async ({}, use) => {
    const server = createServer((request, response) => api.answer(request, response))
    await once(server.listen(0, '127.0.0.1'), 'listening')
    const api = {
      url: `http://127.0.0.1:${server.address().port}`,
      answer: (_, response) =>
        sendJson(response, {
          items: [
            { id: 1, name: 'first' },
            { id: 2, name: 'second' },
          ],
        }),
      stop: () => server.close().closeAllConnections(),
    }
    await use(api)
    api.stop()
  },
})
