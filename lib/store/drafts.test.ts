import { afterAll, beforeAll, beforeEach, expect, test } from 'vitest'
import { createTestDatabase } from '../../test/database'
import { closeStore, getPrisma, openStore } from './client'
import { dropDraft, readHead, writeDraft } from './drafts'
import { createSource, saveSource } from './sources'

let id
beforeAll(async () => openStore(await createTestDatabase()))
afterAll(closeStore)
beforeEach(async () => {
  await (await getPrisma()).source.deleteMany()
  id = (await createSource({ name: 'shop', yaml: 'saved' })).id
})

const write = (writer, turn, text, more) => writeDraft(id, { text, base: 1, stamp: { writer, turn }, ...more })

test('any text is kept, encrypted, until it is the saved one again', async () => {
  await write('a', 1, 'token: hunter2 [\0')
  expect(await readHead(id)).toEqual({ text: 'token: hunter2 [\0', base: 1, stamp: { writer: 'a', turn: 1 } })
  expect(JSON.stringify(await (await getPrisma()).draft.findMany())).not.toContain('hunter2')
  await write('a', 2, 'saved')
  expect(await readHead(id)).toEqual({ text: 'saved', base: 1 })
})

test("of two tabs that write at once, one is given the other's draft, and may replace it only then", async () => {
  const answers = await Promise.all([write('a', 1, 'a'), write('b', 1, 'b')])
  const [theirs, ...others] = answers.filter(Boolean)
  expect([others, await readHead(id)]).toEqual([[], theirs])
  expect(await write('c', 1, 'saved')).toEqual(theirs)
  expect(await write('c', 2, 'c', { seen: theirs.stamp })).toBeUndefined()
  await dropDraft(id, theirs.stamp)
  expect((await readHead(id)).text).toBe('c')
})

test('a write that was overtaken changes nothing', async () => {
  await write('a', 2, 'later')
  await write('a', 1, 'earlier')
  expect((await readHead(id)).text).toBe('later')
})

test('a draft of an older version is kept, and told of the newer one', async () => {
  await saveSource(id, { yaml: 'second', baseVersion: 1 })
  expect(await write('a', 1, 'mine')).toEqual({ text: 'second', base: 2 })
  expect(await readHead(id)).toMatchObject({ text: 'mine', base: 1 })
})
