// Builds Inlet when npm installs it from a git URL or a folder. `npm install` in the checkout itself stays quick.
import { realpathSync } from 'node:fs'
import { sep } from 'node:path'

// npm runs this in the package's folder, and says in INIT_CWD where it was itself started.
const isInCheckout = (realpathSync(process.env.INIT_CWD ?? '.') + sep).startsWith(realpathSync('.') + sep)

if (!isInCheckout) await import('./build-if-stale.js')
