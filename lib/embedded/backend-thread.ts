// The thread that runs Postgres. A query blocks it, which is why the bridge and the lock live on another.
import { writeSync } from 'node:fs'
import { parentPort, workerData } from 'node:worker_threads'
import type { PGlite } from '@electric-sql/pglite'
import { messageOf } from '../model/errors'
import type { Outcome, ThreadData, ThreadMessage } from './backend'
import { createCluster, onCrash, openCluster } from './pglite'
import { FrameReader, stringAt, typeOf } from './wire'

const CHUNK_BYTES = 256 * 1024
const MAX_UNSENT_BYTES = 4 * 1024 * 1024

const { folder, create, unsent } = workerData as ThreadData
const post = (message: ThreadMessage) => parentPort?.postMessage(message)

function crash(reason: unknown): never {
  // A thread's console is asynchronous, and would lose this.
  writeSync(2, `${new Date().toISOString()} Postgres crashed: ${messageOf(reason)}\n`)
  process.exit(1)
}

/** Hands output to the bridge, and holds Postgres still while the client is behind. */
function send(frames: Buffer[]): void {
  const bytes = Buffer.concat(frames)
  Atomics.add(unsent, 0, bytes.length)
  post({ kind: 'output', bytes })
  for (let waiting = Atomics.load(unsent, 0); waiting > MAX_UNSENT_BYTES; waiting = Atomics.load(unsent, 0))
    Atomics.wait(unsent, 0, waiting)
}

async function execute(database: PGlite, input: Uint8Array): Promise<void> {
  const reader = new FrameReader()
  const outcome: Outcome = { notifications: [] }
  let frames: Buffer[] = []
  let size = 0
  const take = (message: Buffer) => {
    const type = typeOf(message)
    if (type === 'A') return void outcome.notifications.push(new Uint8Array(message))
    // The bridge has already asked the client for the COPY data.
    if (type === 'G') return
    if (type === 'Z') outcome.status = message.toString('latin1', 5)
    // PGlite would carry on with a backend that has shut itself down.
    if (type === 'E' && /^(FATAL|PANIC)$/.test(stringAt(message, 6)))
      crash(message.toString('utf8', 5).replaceAll('\0', ' '))
    frames.push(message)
    size += message.length
    if (size < CHUNK_BYTES) return
    send(frames)
    frames = []
    size = 0
  }
  await database.execProtocolRawStream(input, {
    syncToFs: false,
    onRawData(bytes) {
      reader.push(Buffer.from(bytes))
      for (let message = reader.next(Infinity); message; message = reader.next(Infinity)) take(message)
    },
  })
  if (frames.length > 0) send(frames)
  post({ kind: 'done', outcome })
}

if (create) {
  await createCluster(folder)
  post({ kind: 'ready' })
} else {
  const database = await openCluster(folder)
  const stopWatching = onCrash(database, crash)
  parentPort?.on('message', async (input: Uint8Array | 'close') => {
    if (input !== 'close') return execute(database, input)
    stopWatching()
    await database.close()
    process.exit(0)
  })
  post({ kind: 'ready' })
}
