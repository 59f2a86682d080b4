import { expect, test } from './support'

test('the demo reaches a loaded table in three clicks', async ({ page, user }) => {
  await page.goto('/')
  await expect(page.getByRole('heading', { name: 'Turn any REST API into Postgres tables' })).toBeVisible()
  await user.button('Try the demo').click()
  await user.run('Loaded 1,250 rows')
  await page.getByRole('link', { name: 'Browse table' }).click()
  await expect(page.getByRole('heading', { name: 'demo_shop.orders' })).toBeVisible()
  await expect(user.firstRow()).toContainText(['10001', '7203948571000000001'])

  await page.goBack()
  for (const [sync, rows] of [
    ['customers', 240],
    ['reviews', 430],
    ['products', 120],
  ]) {
    await user.open(sync)
    await user.run(`Loaded ${rows} rows`)
  }
  await page.getByRole('link', { name: 'Sources' }).click()
  await expect(page.getByRole('link', { name: /reviews Loaded 430 rows/ })).toBeVisible()
})
