import { execFileSync } from 'node:child_process'
import { existsSync, mkdirSync } from 'node:fs'
import { openEmbedded } from '../lib/database/embedded'
import { packagePath } from '../lib/system/package-root'
import { TEMPLATE } from './database'

export default async function setup() {
  const node = (...args: string[]) => execFileSync(process.execPath, args, { cwd: packagePath(), stdio: 'pipe' })
  node('scripts/generate.js')
  node('scripts/build-cli.js')
  await prepareTemplate()
}

export async function prepareTemplate() {
  if (existsSync(`${TEMPLATE}/postgres`)) return
  mkdirSync(TEMPLATE, { recursive: true })
  await (await openEmbedded(TEMPLATE)).close()
}
