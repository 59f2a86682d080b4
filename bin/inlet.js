#!/usr/bin/env node
import { existsSync } from 'node:fs'

const program = new URL('../dist/cli.js', import.meta.url)
if (existsSync(program)) {
  await import(program.href)
} else {
  console.error('Inlet has not been built yet.\nRun `npm run build` in its folder.')
  process.exitCode = 1
}
