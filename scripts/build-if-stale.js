// Builds only when the build is missing or older than the sources.
import { existsSync, readdirSync, statSync } from 'node:fs'
import { join } from 'node:path'
import { fileURLToPath } from 'node:url'

const root = fileURLToPath(new URL('..', import.meta.url))
const SOURCES = /^(app|components|lib|prisma|public|scripts|package(-lock)?\.json|(next|postcss)\.config\.\w+)$/
const NOT_SOURCES = /^generated$|\.test\.tsx?$/

function changedSince(time, path) {
  const stats = statSync(path)
  // A folder's own time is no guide: generating the Prisma client changes it.
  if (!stats.isDirectory()) return stats.mtimeMs > time
  return readdirSync(path).some((name) => !NOT_SOURCES.test(name) && changedSince(time, join(path, name)))
}

const builtAt = statSync(join(root, '.next', 'inlet-built'), { throwIfNoEntry: false })?.mtimeMs
const stale =
  builtAt === undefined ||
  !existsSync(join(root, 'dist', 'cli.js')) ||
  readdirSync(root).some((name) => SOURCES.test(name) && changedSince(builtAt, join(root, name)))

if (stale) {
  console.log('Building Inlet. This happens on the first start, and after its code changes.')
  await import('./build.js')
}
