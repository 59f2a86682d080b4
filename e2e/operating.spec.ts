import { stringify } from 'yaml'
import { expect, expectAccessible, sendJson, test } from './support'

const tab = (page, name) =>
  page.getByRole('navigation', { name: 'Source' }).getByRole('link', { name, exact: true }).click()
const region = (page, name) => page.getByRole('region', { name, exact: true })
const heading = (page) => page.getByRole('heading', { level: 1 })
const expectStatus = (page, name) => expect(heading(page).getByRole('img', { name })).toBeVisible({ timeout: 60_000 })
const itemsFrom = (call, more = {}) => ({ items: { calls: [{ path: '/items', records: '/items', ...call }], ...more } })

/** Saves the source as version 2, and opens one of its pages. */
async function openSource(page, user, source, path) {
  await user.newSource(source.name, `${source.url}/items`)
  await user.writeYaml(stringify(source))
  await user.button('Save').click()
  await expect(page.getByText('Saved as version 2')).toBeVisible()
  await page.goto(new URL(page.url()).pathname + path)
}

test.describe.configure({ timeout: 180_000 })

test('a schedule that is set in the builder starts a run, which shows on the home page', async ({
  page,
  user,
  api,
}) => {
  await openSource(
    page,
    user,
    { name: 'timed', url: api.url, syncs: itemsFrom({ table: { name: 'items', key: ['id'] } }) },
    '/runs',
  )
  await page.getByRole('link', { name: 'Add a schedule' }).click()
  await user.select('How often', 'Every weekday')
  await expect(page.getByText('At 06:00, Monday through Friday (UTC)')).toBeVisible()
  await expect(page.getByRole('list', { name: 'Next five times' }).getByRole('listitem')).toHaveCount(5)
  await expectAccessible(page)
  await page.getByRole('textbox', { name: 'Schedule' }).fill('* * * * *')
  await user.button('Save').click()
  await expect(page.getByText('Saved as version 3')).toBeVisible()

  await tab(page, 'Runs')
  await expect(region(page, 'Schedule')).toContainText('Every minute (UTC)')
  await expect(
    region(page, 'Runs')
      .getByRole('row', { name: /Loaded 2 rows Schedule/ })
      .first(),
  ).toBeVisible({ timeout: 100_000 })
  await user.button('Pause').click()
  await expect(user.button('Resume')).toBeVisible()
  await expectAccessible(page)

  await page.goto('/')
  await page.getByRole('searchbox').fill('timed.')
  await expect(page.locator('tbody tr')).toHaveText([/timed.items.*Loaded 2 rows.*Paused/])
  await expectAccessible(page)
})

test('a backfill shows the date that failed, and runs only that one again', async ({ page, user, api }) => {
  const asked = []
  let broken = '2024-03-01'
  api.answer = (request, response) => {
    const day = new URL(request.url, api.url).searchParams.get('day')
    asked.push(day)
    sendJson(response, day === broken ? { error: 'not ready' } : { items: [{ id: day }] }, day === broken ? 404 : 200)
  }
  const call = { query: { day: '{{ run.date }}' }, table: { name: 'items', partition: { day: '{{ run.date }}' } } }
  await openSource(page, user, { name: 'daily', url: api.url, syncs: itemsFrom(call) }, '/runs')
  await user.button('New backfill').click()
  await user.field('First date').fill('2024-02-28')
  await user.field('Last date').fill('2024-03-02')
  await expectAccessible(page)
  await user.button('Start backfill').click()
  await expectStatus(page, 'Failed')
  await expect(region(page, 'Dates').getByRole('link', { name: /succeeded, 1 row/ })).toHaveCount(3)
  await expectAccessible(page)

  const backfill = page.url()
  await page.getByRole('link', { name: '2024-03-01: failed' }).click()
  await expect(page.getByRole('main').getByRole('alert')).toContainText('404')
  await expect(region(page, 'Parameters')).toContainText('run.date2024-03-01')
  await expectAccessible(page)
  await page.getByRole('link', { name: 'Fix in the builder' }).click()
  await expect(page).toHaveURL(/\?sync=items$/)
  await expect(region(page, 'Editor').locator(':focus')).toBeVisible()

  await page.goto(backfill)
  broken = ''
  asked.length = 0
  await user.button('Retry 1 failed date').click()
  await expectStatus(page, 'Succeeded')
  expect(asked).toEqual(['2024-03-01'])
  await tab(page, 'Data')
  await expect(page.getByText('4 rows · 2 columns')).toBeVisible()
})

test('a run is cancelled and retried, and its log is searched', async ({ page, user, api }) => {
  let hangs = true
  let refusals = 1
  api.answer = (request, response) => {
    const number = Number(new URL(request.url, api.url).searchParams.get('page') ?? 1)
    if (number === 3 && hangs) return
    if (number === 3 && refusals-- > 0) return sendJson(response, {}, 503)
    sendJson(response, { items: [{ id: number }], next: number < 4 ? number + 1 : null })
  }
  const call = { paginate: { type: 'cursor', from: '/next', param: 'page' }, table: { name: 'items', key: ['id'] } }
  await openSource(page, user, { name: 'stuck', url: api.url, syncs: itemsFrom(call) }, '/runs')
  await user.button('Run').click()
  await expect(page.getByText(/^Fetched \d rows?…/)).toBeVisible()
  await expect(region(page, 'Requests')).toContainText('page=2')
  await expectAccessible(page)
  await user.button('Cancel').click()
  await expectStatus(page, 'Cancelled')

  hangs = false
  await user.button('Retry').click()
  await expectStatus(page, 'Succeeded')
  await expect(region(page, 'Tables').getByRole('cell')).toHaveText([/stuck.items/, '4', '4', '0', '0'])
  await expect(region(page, 'Timeline')).toContainText('1 error')
  await expectAccessible(page)
  const requests = region(page, 'Requests').locator('tbody tr')
  await page.getByRole('searchbox').fill('page=3')
  await expect(requests).toHaveText([/503/, /200 Retry/])
  await page.getByRole('switch', { name: 'Errors only' }).check()
  await expect(requests).toHaveText([/503/])
})

test('a version is deployed once production has its secret, and then runs there', async ({ page, user, api }) => {
  const seen = []
  api.answer = (request, response) => {
    seen.push(`${request.url} ${request.headers.authorization}`)
    sendJson(response, { items: [{ id: 1 }] })
  }
  const source = {
    name: 'staged',
    url: `${api.url}/live`,
    auth: { type: 'bearer', token: '{{ secrets.token }}' },
    environments: { development: { url: `${api.url}/test` } },
    syncs: itemsFrom({ table: { name: 'items' } }),
  }
  await openSource(page, user, source, '/environments')
  seen.length = 0
  await expect(region(page, 'Production')).toContainText('Version 1')
  await expect(region(page, 'Differences')).toContainText('+ environments:')
  await user.button('Deploy version 2').click()
  await expect(page.getByRole('dialog')).toContainText('token')
  await page.keyboard.press('Escape')

  for (const [name, value] of [
    ['Development', 'test-key'],
    ['Production', 'live-key'],
  ]) {
    await user.field(`token in ${name.toLowerCase()}`).fill(value)
    await region(page, name).getByRole('button', { name: 'Store' }).click()
    await expect(region(page, name)).toContainText('Stored')
  }
  await expectAccessible(page)
  await user.button('Deploy version 2').click()
  await expect(region(page, 'Production')).toContainText('Version 2')

  for (const environment of ['Development', 'Production']) {
    await tab(page, 'Runs')
    await user.choose(environment)
    await expect(page.getByRole('radio', { name: environment })).toBeChecked()
    await user.button('Run').click()
    await expectStatus(page, 'Succeeded')
  }
  expect(seen).toEqual(['/test/items Bearer test-key', '/live/items Bearer live-key'])
  await page.getByRole('link', { name: 'staged.items' }).click()
  await expect(heading(page)).toHaveText('staged.items')
})

test("a table is sorted and filtered, and the console reads it but not Inlet's own", async ({ page, user, api }) => {
  const items = Array.from({ length: 450 }, (_, index) => ({ id: index + 1, kind: index % 2 ? 'even' : 'odd' }))
  api.answer = (_, response) => sendJson(response, { items })
  await openSource(
    page,
    user,
    { name: 'browsed', url: api.url, syncs: itemsFrom({ table: { name: 'items', key: ['id'] } }) },
    '/runs',
  )
  await user.button('Run').click()
  await expectStatus(page, 'Succeeded')
  await tab(page, 'Data')
  await user.button('Sort by id').click()
  await user.button('Sort by id, descending').click()
  await expect(user.firstRow()).toHaveText(['450', 'even'])
  await user.button('Filter').click()
  await user.select('Column', 'kind')
  await user.field('Value').fill('odd')
  await user.button('Add filter').click()
  await expect(page.getByText('Rows 1–200 of 225')).toBeVisible()
  await user.button('Next page').click()
  await expect(user.firstRow()).toHaveText(['49', 'odd'])
  await expectAccessible(page)

  await tab(page, 'SQL')
  await user.field('SQL').fill('select sum(id) + 0.000000000000000001 as total from items')
  await user.button('Run query').click()
  await expect(user.firstRow()).toHaveText(['101475.000000000000000001'])
  await expectAccessible(page)
  await user.field('SQL').fill('select * from _inlet_app.secrets')
  await user.button('Run query').click()
  await expect(page.getByRole('main').getByRole('alert')).toContainText('permission denied')
})

test('the backfill of a sync that fills several partitions a day runs each scheduled time', async ({
  page,
  user,
  api,
}) => {
  const asked = []
  api.answer = ({ url }, response) => {
    asked.push(new URL(url, api.url).searchParams.get('at'))
    sendJson(response, { items: [{ id: 1 }] })
  }
  const call = { query: { at: '{{ run.time }}' }, table: { name: 'items', partition: { at: '{{ run.time }}' } } }
  const syncs = itemsFrom(call, { schedule: '0 6,18 29 2 *' })
  await openSource(page, user, { name: 'twice_a_day', url: api.url, syncs }, '/runs')
  await user.button('New backfill').click()
  await user.field('First date').fill('2024-02-28')
  await user.field('Last date').fill('2024-02-28')
  await expect(page.getByRole('checkbox', { name: /each scheduled time/ })).toBeChecked()
  await user.button('Start backfill').click()
  await expectStatus(page, 'Succeeded')
  await expect(region(page, 'Dates').getByRole('link', { name: /succeeded, 2 rows/ })).toHaveCount(1)
  expect(asked.filter((at) => at?.startsWith('2024'))).toEqual(['2024-02-29T06:00:00Z', '2024-02-29T18:00:00Z'])
})
