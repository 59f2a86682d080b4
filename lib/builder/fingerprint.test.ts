import { expect, test } from 'vitest'
import { DEMO_SOURCE } from '../demo/source'
import { firstCall } from './call'
import { readValues, setValue } from './edit-yaml'
import { fingerprint } from './fingerprint'

const call = firstCall('orders')

test.each([
  [['url'], ['test', 'sample', 'preview']],
  [
    [...call, 'query', 'records'],
    ['sample', 'preview'],
  ],
  [[...call, 'records'], ['preview']],
  [[...call, 'table', 'write'], []],
  [[...firstCall('reviews'), 'path'], []],
])('a change at %j outdates %j', (path, outdated) => {
  const [before, after] = [DEMO_SOURCE, setValue(DEMO_SOURCE, path, 'changed')].map(readValues)
  const changes = (kind) => {
    const sync = kind === 'test' ? undefined : 'orders'
    return fingerprint(kind, before, sync) !== fingerprint(kind, after, sync)
  }
  expect(['test', 'sample', 'preview'].filter(changes)).toEqual(outdated)
})
