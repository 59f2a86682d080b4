import { startWorker } from '../jobs/worker/worker'
import { InletError } from '../model/errors'
import { closeStore, getDatabase } from '../store/client'
import { stopOnSignal } from './stop-on-signal'

/** Resolves once it is taking runs. The process then works until it is told to stop, or the app that started it goes. */
export async function worker({
  concurrency = process.env.INLET_CONCURRENCY || '8',
}: {
  concurrency?: string
}): Promise<void> {
  if (!/^[1-9]\d?$/.test(concurrency))
    throw new InletError({
      code: 'usage',
      message: `A worker cannot take ${concurrency} runs at once.`,
      fix: 'Choose from 1 to 99.',
    })
  const starting = startWorker(Number(concurrency))
  const stop = stopOnSignal(async () => {
    await (await starting).stop()
    await closeStore()
  })
  process.on('disconnect', stop)
  if (process.connected === false) stop()
  try {
    await starting
  } catch (error) {
    await closeStore()
    process.channel?.unref()
    throw error
  }
  if (process.send) return
  const where = (await getDatabase()).embedded ? 'the embedded database' : 'the Postgres server in DATABASE_URL'
  console.log(`This worker is taking runs from ${where}.\nPress Ctrl-C to stop.`)
}
