import { expect, onTestFinished, test } from 'vitest'
import { openRig } from '../../test/faults/rig'
import { playRound } from '../../test/faults/round'

test('no row is lost or doubled when the process, the database or the API fails', { timeout: 240_000 }, async () => {
  const rig = await openRig()
  onTestFinished(() => rig.close())
  await Promise.all([
    playRound(rig, 1, ['process', 'after a checkpoint']),
    playRound(rig, 2, ['process', 'near publishing']),
    playRound(rig, 3, ['outage', 'while fetching']),
  ])
  await playRound(rig, 4, ['database', 'after a checkpoint'])
  expect(rig.counts).toMatchObject({ rounds: 4, 'database killed after a checkpoint': 1 })
  expect(rig.counts['runs that resumed and succeeded']).toBeGreaterThan(0)
})
