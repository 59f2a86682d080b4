import { execFile } from 'node:child_process'
import { promisify } from 'node:util'
import { addUser, OWNER, PASSWORD, SIGNED_OUT, signIn, startInlet, stranger } from './accounts'
import { expect, expectAccessible, test } from './support'

async function signInAt(page, email, password = PASSWORD) {
  await page.getByLabel('Email').fill(email)
  await page.getByLabel('Password').fill(password)
  await page.getByRole('button', { name: 'Sign in' }).click()
}

async function fromMenu(page, item) {
  await page.getByRole('button', { name: 'Your account' }).click()
  await page.getByRole('menuitem', { name: item }).click()
}

test('an editor builds, a viewer reads, and an admin manages and audits', async ({ page, user, api, browser }) => {
  test.slow()
  const [editor, viewer] = [await addUser(page, 'Editor'), await addUser(page, 'Viewer')]
  const admin = await (await browser.newContext()).newPage()
  await page.context().clearCookies()

  await page.goto('/settings/users')
  await expectAccessible(page)
  await signInAt(page, editor, 'not the password')
  await expect(page.getByText('The email or the password is wrong.')).toBeVisible()
  await signInAt(page, editor.toUpperCase())
  await expect(page).toHaveURL('/')
  await user.newSource('shared', `${api.url.replace('//', '//service:pass-7781@')}/items`)
  const source = new URL(page.url()).pathname
  await fromMenu(page, 'Sign out')
  await expect(page).toHaveURL('/sign-in')

  await page.goto(source)
  await signInAt(page, viewer)
  await expect(page.getByText('To change or run it, you need the editor role.')).toBeVisible()
  await expect(page.getByText('name: shared')).toBeVisible()
  await expectAccessible(page)
  await page.goto('/')
  await expect(page.getByText('Read-only')).toBeVisible()
  await expect(page.getByRole('link', { name: 'New source' })).toBeHidden()
  await fromMenu(page, 'Settings')
  await expect(page.getByRole('navigation', { name: 'Settings' }).getByRole('link')).toHaveText([
    'Account',
    'API tokens',
  ])

  await admin.goto('/settings/users')
  const rowOf = (email) => admin.getByRole('row').filter({ hasText: email })
  await rowOf(OWNER.email).getByText('Editor', { exact: true }).click()
  await expect(admin.getByText('This is the only admin.')).toBeVisible()
  await expectAccessible(admin)
  await rowOf(viewer).getByText('Editor', { exact: true }).click()
  await expect(rowOf(viewer).getByRole('radio', { name: 'Editor' })).toBeChecked()
  await page.goto(source)
  await expect(user.button('Test connection')).toBeVisible()

  await rowOf(viewer).getByRole('button', { name: 'Remove user' }).click()
  await admin.getByRole('alertdialog').getByRole('button', { name: 'Remove user' }).click()
  await expect(rowOf(viewer)).toBeHidden()
  await page.reload()
  await expect(page).toHaveURL(/sign-in/)

  await admin.getByRole('link', { name: 'Audit log' }).click()
  await expect(rowOf(editor).filter({ hasText: 'Create from pasted' })).toContainText('shared')
  await expect(rowOf('Change role').first()).toContainText(`email: ${viewer} · role: editor`)
  await expect(admin.getByRole('table')).not.toContainText(new RegExp(`pass-7781|${PASSWORD}`))
  await expectAccessible(admin)
  await admin.close()
})

test('a new password, from Settings or the command line, ends the other sessions', async ({ page, user, baseURL }) => {
  const email = await addUser(page, 'Viewer', 'forgetful')
  const elsewhere = await stranger(baseURL)
  const statusElsewhere = async () => (await elsewhere.get('/settings', { maxRedirects: 0 })).status()
  await signIn(elsewhere, email)
  await signIn(page.request, email)
  expect(await statusElsewhere()).toBe(200)

  await page.goto('/settings')
  await user.field('Current password').fill('a wrong guess')
  await user.field('New password').fill('the second password')
  await user.button('Change password').click()
  await expect(page.getByText('The current password is wrong.')).toBeVisible()
  await user.field('Current password').fill(PASSWORD)
  await user.button('Change password').click()
  await expect(page.getByText('Your password is changed.')).toBeVisible()
  await page.reload()
  await expect(user.button('Change password')).toBeVisible()
  await expectAccessible(page)
  expect(await statusElsewhere()).toBe(307)

  const env = { ...process.env, INLET_DATA_DIR: process.env.INLET_E2E_DATA_DIR, DATABASE_URL: '' }
  const { stdout } = await promisify(execFile)(process.execPath, ['bin/inlet.js', 'reset-password', email], { env })
  await page.reload()
  await signInAt(page, email, stdout.trim())
  await expect(page).toHaveURL('/settings')
})

test('wrong passwords are limited, whatever address the headers claim', async ({ baseURL }) => {
  const client = await stranger(baseURL)
  const guess = (_, n) => signIn(client, 'guessed@example.com', `guess ${n}`, { 'x-forwarded-for': `192.0.2.${n}` })
  const codes = (await Promise.all(Array.from({ length: 13 }, guess))).map(({ problem }) => problem.code)
  expect(codes.sort()).toEqual([...Array(3).fill('busy'), ...Array(10).fill('signed_out')])
  expect(await signIn(client, OWNER.email)).toEqual({ ok: true })
})

test('behind a public URL, the owner needs the printed token, and it works once', async ({ browser }) => {
  test.slow()
  const inlet = await startInlet({ INLET_PUBLIC_URL: 'http://inlet.example.com' })
  try {
    const token = inlet.printed.match(/Token +(\w+)/)[1]
    const client = await stranger(inlet.url)
    const setUp = async (extra) => (await client.post('/api/auth/set-up', { data: { ...OWNER, ...extra } })).json()
    expect((await setUp({})).problem.message).toBe('The set-up token is wrong.')

    const page = await (await browser.newContext({ storageState: SIGNED_OUT })).newPage()
    await page.goto(inlet.url)
    await expect(page.getByRole('heading', { name: 'Welcome to Inlet' })).toBeVisible()
    await expectAccessible(page)
    for (const [label, text] of Object.entries({ Name: 'Owner', Email: OWNER.email, Password: PASSWORD, token }))
      await page.getByLabel(label).fill(text)
    await page.getByRole('button', { name: 'Create account' }).click()
    await expect(page.getByRole('button', { name: 'Try the demo' })).toBeVisible()
    await page.close()
    expect((await setUp({ token, email: 'late@example.com' })).problem.message).toContain('already has an owner')
  } finally {
    await inlet.stop()
  }
})
