// Bundles the command line and the embedded database into dist/. A few files load much faster than node_modules.
import { readdirSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import { fileURLToPath } from 'node:url'
import { build } from 'esbuild'

const root = fileURLToPath(new URL('..', import.meta.url))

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
  // These find files of their own at run time, or are native.
  external: ['next', '@electric-sql/pglite', '@prisma/*', 'pg-native', '*-wasm'],
  banner: {
    js: "import { createRequire as createBundleRequire } from 'node:module'; const require = createBundleRequire(import.meta.url);",
  },
  minify: true,
  metafile: true,
  logLevel: 'warning',
})

// Cleared afterwards, so that a running Inlet never finds dist/ empty.
for (const name of readdirSync(join(root, 'dist')))
  if (name.endsWith('.js') && !metafile.outputs[`dist/${name}`]) rmSync(join(root, 'dist', name))
