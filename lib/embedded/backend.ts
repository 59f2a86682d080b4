import { once } from 'node:events'
import { existsSync, statfsSync } from 'node:fs'
import { dirname } from 'node:path'
import { Worker } from 'node:worker_threads'
import { packagePath } from '../system/package-root'
import { Fatal, FrameReader, frame, typeOf, valuesOf } from './wire'

export interface ThreadData {
  folder: string
  create: boolean
  /** Bytes that the thread has produced and the client has not yet taken. */
  unsent: Int32Array
}

export interface Outcome {
  /** From the last ReadyForQuery: 'I' outside a transaction. Absent in the middle of an extended query. */
  status?: string
  notifications: Uint8Array[]
}

export type ThreadMessage =
  { kind: 'ready' } | { kind: 'output'; bytes: Uint8Array } | { kind: 'done'; outcome: Outcome }

/** Takes whole frames, and calls `taken` once they no longer occupy memory. */
export type Output = (bytes: Uint8Array, taken: () => void) => void

const STOPPED = new Fatal('57P02', 'the embedded database restarted, and the transaction was rolled back')

// The log grows 16 MB at a time, and recovery may need two such files.
const LEAST_FREE_BYTES = 32 * 1024 * 1024

/** PGlite does not say why it stopped or did not start, so the disk is asked. */
export function blameDisk(folder: string, otherwise: Error, leastFree = LEAST_FREE_BYTES): Error {
  try {
    const { blocks, bavail, bsize } = statfsSync(dirname(folder))
    if (blocks === 0 || bavail * bsize >= leastFree) return otherwise
    const left = Math.floor((bavail * bsize) / 1024 / 1024)
    // Not 53100: as after any crash, a COMMIT that was under way may have counted.
    return new Fatal('57P02', `the disk of ${dirname(folder)} is full (${left} MB free), so Postgres stopped`)
  } catch {
    return otherwise
  }
}

async function startThread(data: ThreadData): Promise<Worker> {
  // With the default stack, deep recursion crashes before Postgres's own max_stack_depth can refuse it.
  const resourceLimits = { stackSizeMb: 64 }
  const thread = new Worker(packagePath('dist', 'database-thread.js'), { workerData: data, resourceLimits })
  await once(thread, 'message').catch((error) => Promise.reject(blameDisk(data.folder, error)))
  return thread
}

/** One life of Postgres, from start-up until it is closed, killed or crashes. It runs one thing at a time. */
export class Backend {
  alive = true
  private readonly exited: Promise<void>
  private running?: { output: Output; resolve(outcome: Outcome): void; reject(error: Error): void }

  static async start(folder: string): Promise<Backend> {
    const unsent = new Int32Array(new SharedArrayBuffer(4))
    // initdb gets a thread of its own, which gives its memory back.
    if (!existsSync(folder)) await (await startThread({ folder, create: true, unsent })).terminate()
    return new Backend(await startThread({ folder, create: false, unsent }), unsent, folder)
  }

  private constructor(
    private readonly thread: Worker,
    unsent: Int32Array,
    folder: string,
  ) {
    thread.on('message', (message: ThreadMessage) => {
      if (message.kind === 'done') this.running?.resolve(message.outcome)
      if (message.kind !== 'output') return
      this.running?.output(message.bytes, () => {
        Atomics.sub(unsent, 0, message.bytes.length)
        Atomics.notify(unsent, 0)
      })
    })
    thread.on('error', (error) => console.error(error))
    this.exited = new Promise((resolve) => {
      thread.once('exit', () => {
        this.alive = false
        this.running?.reject(blameDisk(folder, STOPPED))
        resolve()
      })
    })
  }

  run(input: Buffer, output: Output): Promise<Outcome> {
    return new Promise((resolve, reject) => {
      if (!this.alive) return reject(STOPPED)
      this.running = { output, resolve, reject }
      this.thread.postMessage(input)
    })
  }

  /** Runs the bridge's own SQL, and returns the rows of all its statements as text. */
  async query(sql: string): Promise<string[][]> {
    const reader = new FrameReader()
    await this.run(frame('Q', sql), (bytes, taken) => {
      reader.push(Buffer.from(bytes))
      taken()
    })
    const rows: string[][] = []
    for (let message = reader.next(Infinity); message; message = reader.next(Infinity)) {
      if (typeOf(message) === 'E') throw new Error(message.toString('utf8', 5).replaceAll('\0', ' '))
      if (typeOf(message) === 'D') rows.push(valuesOf(message))
    }
    return rows
  }

  /** Stops Postgres as a crash would. It is the only way to interrupt a query. */
  async kill(): Promise<void> {
    this.alive = false
    await this.thread.terminate()
  }

  async close(): Promise<void> {
    this.thread.postMessage('close')
    await this.exited
  }
}
