import { test } from '@playwright/test'
import { createOwner } from './accounts'

test('the owner is created, and stays signed in for the other tests', async ({ request }) => {
  await createOwner(request)
  await request.storageState({ path: process.env.INLET_E2E_SESSION })
})
