import { expect, test } from 'vitest'
import { serve } from '../../../test/api'
import { memoryCommons } from '../../../test/commons'
import { runInMemory, sourceOf } from '../../../test/engine'
import { applyEdits } from './clues'
import { detect } from './detect'

async function offersFor(path) {
  const api = await serve(() => ({ value: [{ id: 'a' }, { id: 'b' }], '@odata.deltaLink': '/v1/users/delta?token=1' }))
  const call = { path, query: { $select: 'id,mail' }, records: '/value', table: { name: 'users' } }
  const inputs = { secrets: {}, commons: memoryCommons() }
  const { incremental } = await detect(sourceOf(`${api.url}/v1`, call), 'main', ['calls', 0], inputs)
  return { api, call, incremental }
}

test('a delta endpoint is offered its link, and the first run then asks what the call did', async () => {
  const { api, call, incremental } = await offersFor('/users/delta')
  expect(incremental.proposal).toBeUndefined()
  const chosen = applyEdits(call, incremental.candidates[0].edits)
  expect(chosen).toMatchObject({ incremental: { token: '/@odata.deltaLink' }, table: { write: 'patch' } })
  const { tables } = await runInMemory(sourceOf(`${api.url}/v1`, chosen))
  expect(tables.users.map(({ id }) => id)).toEqual(['a', 'b'])
  expect(api.requests.at(-1)).toMatchObject({ path: '/v1/users/delta', query: { $select: 'id,mail' } })
})

test.each(['/users', '/{{ run.date }}/delta'])('%s is not', async (path) => {
  expect((await offersFor(path)).incremental.candidates).toEqual([])
})
