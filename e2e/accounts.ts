import { expect } from '@playwright/test'

export const PASSWORD = 'a long enough password'
export const OWNER = { name: 'Owner', email: 'owner@example.com', password: PASSWORD }

/** Sets up a new installation, and leaves `request` signed in to it. */
export async function createOwner(request, url = '') {
  const response = await request.post(`${url}/api/auth/set-up`, { data: OWNER })
  expect(await response.json()).toEqual({ ok: true })
}
