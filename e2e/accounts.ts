import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { mkdtempSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { expect, request as requests } from '@playwright/test'

export const PASSWORD = 'a long enough password'
export const OWNER = { name: 'Owner', email: 'owner@example.com', password: PASSWORD }
export const SIGNED_OUT = { cookies: [], origins: [] }

/** Sets up a new installation, and leaves `request` signed in to it. */
export async function createOwner(request, url = '') {
  const response = await request.post(`${url}/api/auth/set-up`, { data: OWNER })
  expect(await response.json()).toEqual({ ok: true })
}

/** An HTTP client with no session. */
export const stranger = (baseURL, extraHTTPHeaders = {}) =>
  requests.newContext({ baseURL, storageState: SIGNED_OUT, extraHTTPHeaders })

export const withToken = (url, token) => stranger(url, { authorization: `Bearer ${token}` })

export async function signIn(request, email, password = PASSWORD, headers = {}) {
  return (await request.post('/api/auth/sign-in', { data: { email, password }, headers })).json()
}

/** Adds ROLE@example.com, or NAME@example.com, as the admin whose page this is. */
export async function addUser(page, role, name = role.toLowerCase()) {
  const email = `${name}@example.com`
  await page.goto('/settings/users')
  await page.getByRole('button', { name: 'Add user' }).click()
  const dialog = page.getByRole('dialog')
  await dialog.getByLabel('Name').fill(name)
  await dialog.getByLabel('Email').fill(email)
  await dialog.getByLabel('First password').fill(PASSWORD)
  await dialog.getByText(role, { exact: true }).click()
  await dialog.getByRole('button', { name: 'Add' }).click()
  await expect(page.getByRole('row').filter({ hasText: email })).toBeVisible()
  return email
}

export async function createToken(page, role, name, url = '') {
  await page.goto(`${url}/settings/tokens`)
  await page.getByRole('button', { name: 'New token' }).click()
  const dialog = page.getByRole('dialog')
  await dialog.getByLabel('Name').fill(name)
  await dialog.getByText(role, { exact: true }).click()
  await dialog.getByRole('button', { name: 'Create token' }).click()
  const token = await dialog.getByLabel('Token', { exact: true }).inputValue()
  await dialog.getByRole('button', { name: 'Done' }).click()
  return token
}

/** Another installation, with nothing in it. */
export async function startInlet(extraEnv = {}) {
  const folder = mkdtempSync(join(tmpdir(), 'inlet-e2e-'))
  const env = { ...process.env, INLET_DATA_DIR: folder, DATABASE_URL: '', ...extraEnv }
  const inlet = spawn(process.execPath, ['bin/inlet.js', 'start', '--port', '0'], {
    env,
    stdio: ['ignore', 'pipe', 'inherit'],
  })
  const exited = once(inlet, 'exit')
  let printed = ''
  inlet.stdout.on('data', (text) => {
    printed += text
  })
  await expect.poll(() => printed, { timeout: 90_000 }).toContain('Press Ctrl-C')
  return {
    printed,
    url: printed.match(/running at (\S+)/)[1],
    async stop() {
      inlet.kill()
      await exited
      rmSync(folder, { recursive: true, force: true, maxRetries: 5 })
    },
  }
}
