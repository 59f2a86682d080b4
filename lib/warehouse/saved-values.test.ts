import { expect, test } from 'vitest'
import { useSyncs } from '../../test/syncs'
import { editSavedValues, readSavedValues } from './saved-values'

const newSync = useSyncs()

test('saved values keep their type and their secrets, and cannot be changed during a run', async () => {
  const call = {
    query: { since: '{{ since }}', session: '{{ vars.session }}' },
    extract: { session: { path: '/session', secret: true } },
    incremental: { field: '/id' },
    table: { name: 'items', key: ['id'], drop: ['/session'] },
  }
  let refusal
  const edit = (change) => editSavedValues(sync.pool, sync.name, 'main', change)
  const handler = async () => {
    refusal = await edit().catch(({ message }) => message)
    return { id: 7, session: 'a-secret-session' }
  }
  const sync = await newSync(call, handler, { sync: { state: { session: 'none' } } })
  const read = async () => (await readSavedValues(sync.pool, sync.name, 'main')).values
  await sync.run()
  expect(refusal).toContain('already running')
  const [session, position] = await read()
  expect([session.text, position.text]).toEqual([null, '7'])

  await expect(edit({ ...position, text: 'seven' })).rejects.toThrow('not of the same kind')
  await edit({ ...position, text: '3' })
  await edit({ ...session, text: 'another-secret' })
  expect((await read()).map(({ text }) => text)).toEqual([null, '3'])
  await sync.run()
  expect(sync.api.requests[0].query).toEqual({ since: '3', session: 'another-secret' })
  await edit()
  await sync.run()
  expect(sync.api.requests[0].query).toEqual({ session: 'none' })
})
