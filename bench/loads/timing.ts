import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { text } from 'node:stream/consumers'

export interface Sample {
  seconds: number
  megabytes?: number
}

export const median = (values: number[]) => values.toSorted((a, b) => a - b)[values.length >> 1] ?? Number.NaN

export async function timed(work: () => Promise<unknown>): Promise<Sample> {
  const started = performance.now()
  await work()
  return { seconds: (performance.now() - started) / 1000 }
}

// A child inherits its parent's maxRSS, so that would measure the benchmark. Linux's VmHWM starts afresh.
const TELL_PEAK = `data:text/javascript,import fs from 'node:fs';process.on('exit',()=>{try{console.error(fs.readFileSync('/proc/self/status','utf8'))}catch{}})`

/** Times a Node program from its start to its exit. */
export async function timeNode(args: string[], env: Record<string, string> = {}): Promise<Sample> {
  let errors = ''
  const { seconds } = await timed(async () => {
    const child = spawn(process.execPath, ['--import', TELL_PEAK, ...args], {
      env: { ...process.env, ...env },
      stdio: ['ignore', 'ignore', 'pipe'],
    })
    const [[code], output] = await Promise.all([once(child, 'close'), text(child.stderr)])
    if (code !== 0) throw new Error(`${args.join(' ')} failed:\n${output.split('Name:')[0]}`)
    errors = output
  })
  const peaks = [...errors.matchAll(/VmHWM:\s*(\d+)/g)].map(([, kilobytes]) => Number(kilobytes) / 1024)
  return { seconds, megabytes: peaks.at(-1) }
}
