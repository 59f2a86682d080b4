import { execFile } from 'node:child_process'
import { mkdtempSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { onTestFinished } from 'vitest'
import { packagePath } from '../lib/system/package-root'

/** Runs the built command, with more variables. */
export function inlet(args: string[], variables: Record<string, string> = {}) {
  return new Promise<{ status: unknown; stdout: string; stderr: string }>((resolve) => {
    const options = { env: { ...process.env, ...variables } }
    execFile(process.execPath, [packagePath('bin', 'inlet.js'), ...args], options, (error, stdout, stderr) =>
      resolve({ status: error?.code ?? 0, stdout, stderr }),
    )
  })
}

/** An empty folder, for the length of one test. */
export function emptyFolder(): string {
  const folder = mkdtempSync(join(tmpdir(), 'inlet-test-'))
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }))
  return folder
}
