// The ways to start a run: the command line, the HTTP API and the browser.
import { execFileSync } from 'node:child_process'
import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { chromium } from '@playwright/test'
import { createToken } from '../../lib/access/tokens'
import { closeStore, getPrisma } from '../../lib/store/client'
import { PROGRAM, startApp } from '../installation'
import { SOURCE } from './sources'
import { type Sample, timed, timeNode } from './timing'

export interface Runner {
  run(files: string[]): Promise<Sample>
  close?(): Promise<void>
}

export function commandLine(folder: string): Runner {
  return {
    run(texts) {
      const paths = texts.map((_, index) => join(folder, `${SOURCE}${index || ''}.yaml`))
      for (const [index, path] of paths.entries()) writeFileSync(path, texts[index] ?? '')
      return timeNode([PROGRAM, 'run', ...paths, '--files', join(folder, 'raw')])
    },
  }
}

async function startWithToken() {
  const app = await startApp()
  const owner = await (await getPrisma()).user.findFirstOrThrow()
  const token = await createToken(owner, { name: 'benchmark', role: 'editor' })
  await closeStore()
  async function ask(path: string, body?: string) {
    const request = { method: body ? 'POST' : 'GET', headers: { authorization: `Bearer ${token}` }, body }
    const response = await fetch(`${app.url}/api/v1${path}`, request)
    if (!response.ok) throw new Error(await response.text())
    return response.json()
  }
  return { ...app, ask, save: ([text]: string[]) => ask('/sources?replace=true', text) }
}

export async function httpApi(): Promise<Runner> {
  const { ask, save, stop } = await startWithToken()
  async function runToTheEnd() {
    let run = await ask('/runs', JSON.stringify({ source: SOURCE, sync: 'main' }))
    for (; run.status !== 'succeeded'; run = await ask(`/runs/${run.id}`)) {
      if (run.problem) throw new Error(run.problem.message)
      await sleep(100)
    }
  }
  return { run: (files) => save(files).then(() => timed(runToTheEnd)), close: stop }
}

/** From the click on Run until the page says that it succeeded. */
export async function browser(): Promise<Runner> {
  const { url, cookie, save, stop } = await startWithToken()
  const window = await chromium.launch({ executablePath: String(execFileSync('which', ['chromium'])).trim() })
  const page = await window.newPage({ extraHTTPHeaders: { cookie } })
  const button = (name: string) => page.getByRole('button', { name, exact: true })
  const status = page.getByRole('region', { name: 'Run' }).getByRole('status')
  return {
    async run(files) {
      await save(files)
      await page.goto(`${url}/sources`)
      const source = await page.getByRole('link', { name: SOURCE }).first().getAttribute('href')
      await page.goto(`${url}${source?.replace(/\?.*/, '')}?sync=main`)
      await page.waitForLoadState('networkidle')
      const isFirst = await page.getByText('Not run yet').isVisible()
      return timed(async () => {
        await button('Run').click()
        if (isFirst) await button('Save and run').click()
        await status.filter({ hasNotText: /^Loaded/ }).waitFor()
        await status.filter({ hasText: /^Loaded/ }).waitFor({ timeout: 0 })
      })
    },
    close: () => window.close().finally(stop),
  }
}
