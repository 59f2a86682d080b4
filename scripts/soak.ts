// Plays fault rounds: on the server of scripts/with-postgres if run under it, else on the embedded database.
import { parseArgs } from 'node:util'
import { openRig } from '../test/faults/rig'
import { playRound } from '../test/faults/round'
import { prepareTemplate } from '../test/global-setup'

const number = (value: string) => ({ type: 'string', default: value }) as const
const { values } = parseArgs({ options: { rounds: number('200'), seed: number('1'), parallel: number('4') } })
const seeds = Array.from({ length: Number(values.rounds) }, (_, index) => Number(values.seed) + index).values()

await prepareTemplate()
const rig = await openRig(process.env.TEST_DATABASE_RESTART)
const started = Date.now()
const report = () =>
  console.log(
    `After ${Math.round((Date.now() - started) / 1000)} s:`,
    Object.fromEntries(Object.entries(rig.counts).sort()),
  )

console.log(process.env.TEST_DATABASE_URL ? 'Postgres server' : 'Embedded database')
await Promise.all(
  Array.from({ length: Number(values.parallel) }, async () => {
    for (const seed of seeds) {
      await playRound(rig, seed).catch((error) => {
        console.error(error)
        rig.count('FAILED rounds')
        process.exitCode = 1
      })
      if (seed % 10 === 0) report()
    }
  }),
)
report()
await rig.close()
