// Bundles the command line and the embedded database into dist/. A few files load much faster than node_modules.
import { copyFileSync, readdirSync, readFileSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import { fileURLToPath } from 'node:url'
import { build } from 'esbuild'

const root = fileURLToPath(new URL('..', import.meta.url))
const { dependencies } = JSON.parse(readFileSync(join(root, 'package.json'), 'utf8'))

const { metafile } = await build({
  absWorkingDir: root,
  entryPoints: {
    cli: 'lib/cli/main.ts',
    'database-host': 'lib/embedded/host.ts',
    'database-thread': 'lib/embedded/backend-thread.ts',
  },
  outdir: 'dist',
  bundle: true,
  splitting: true,
  format: 'esm',
  platform: 'node',
  target: 'node20.19',
  // Only packages that find files of their own at run time are `dependencies`. The rest are bundled, here and by Next.
  external: [...Object.keys(dependencies), 'pg-native'],
  banner: {
    js: "import { createRequire as createBundleRequire } from 'node:module'; const require = createBundleRequire(import.meta.url);",
  },
  minify: true,
  metafile: true,
  logLevel: 'warning',
})

// PGlite's pg_dump looks for this beside its own code.
const pgDump = new URL('pg_dump.wasm', import.meta.resolve('@electric-sql/pglite-tools'))
copyFileSync(pgDump, join(root, 'dist', 'pg_dump.wasm'))

// Cleared afterwards, so that a running Inlet never finds dist/ empty.
for (const name of readdirSync(join(root, 'dist')))
  if (name.endsWith('.js') && !metafile.outputs[`dist/${name}`]) rmSync(join(root, 'dist', name))
