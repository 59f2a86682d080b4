// Builds Inlet when npm installs it from a git URL or a folder. `npm install` in the checkout itself stays quick.
import { execSync } from 'node:child_process'
import { existsSync, realpathSync } from 'node:fs'
import { sep } from 'node:path'

// npm runs this in the package's folder, and says in INIT_CWD where it was itself started.
const isInCheckout = (realpathSync(process.env.INIT_CWD ?? '.') + sep).startsWith(realpathSync('.') + sep)

if (!isInCheckout) {
  // `npm install --global` passes its mode on to the clone's own install, which then leaves no build tools here.
  if (!existsSync('node_modules/prisma'))
    execSync('npm ci --global=false --location=project --prefix=. --include=dev --ignore-scripts', { stdio: 'inherit' })
  await import('./build-if-stale.js')
}
