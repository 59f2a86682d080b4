// Generates the Prisma client, with Prisma's telemetry off.
import { spawnSync } from 'node:child_process'
import { createRequire } from 'node:module'

const prisma = createRequire(import.meta.url).resolve('prisma/build/index.js')
const { status, stderr } = spawnSync(process.execPath, [prisma, 'generate'], {
  cwd: new URL('..', import.meta.url),
  env: { ...process.env, CHECKPOINT_DISABLE: '1' },
  encoding: 'utf8',
})
if (status !== 0) {
  console.error(stderr)
  process.exit(1)
}
