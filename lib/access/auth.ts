// better-auth checks passwords and keeps sessions. Its own HTTP endpoints, such as sign-up, are not served.

import { createHmac } from 'node:crypto'
import { prismaAdapter } from 'better-auth/adapters/prisma'
import { betterAuth } from 'better-auth/minimal'
import { loadKey } from '../crypto/key'
import { getPrisma } from '../store/client'
import type { PrismaClient } from '../store/generated/client'
import { processWide } from '../system/process-wide'
import { readPublicUrl } from '../system/public-url'

function createAuth(prisma: PrismaClient) {
  const key = loadKey()
  const publicUrl = readPublicUrl()
  return betterAuth({
    baseURL: publicUrl?.origin ?? process.env.INLET_URL ?? 'http://localhost',
    secret: createHmac('sha256', key.bytes).update('sessions').digest('hex'),
    database: prismaAdapter(prisma, { provider: 'postgresql' }),
    emailAndPassword: { enabled: true, disableSignUp: true },
    user: { additionalFields: { role: { type: 'string', input: false } } },
    telemetry: { enabled: false },
    logger: { disabled: true },
    advanced: {
      // Cookies ignore ports, so two installations on one machine need two names.
      cookiePrefix: `inlet-${key.id}`,
      useSecureCookies: publicUrl?.protocol === 'https:',
      // It would take the address from a header, which anyone can write.
      ipAddress: { disableIpTracking: true },
    },
  })
}

type Auth = ReturnType<typeof createAuth>

// One for all of Next's copies of this module, so that they agree on the key even if it is rotated meanwhile.
const auths = processWide('auth', () => new WeakMap<PrismaClient, Auth>())

export async function getAuth(): Promise<Auth> {
  const prisma = await getPrisma()
  const auth = auths.get(prisma) ?? createAuth(prisma)
  auths.set(prisma, auth)
  return auth
}
