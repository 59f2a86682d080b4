import { expect, test } from 'vitest'
import { serve } from '../../test/api'
import { memoryCommons } from '../../test/commons'
import { playSync } from '../engine/replay/play-sync'
import { Player } from '../engine/replay/player'
import { newRecording } from '../engine/replay/recording'
import { parseSource } from '../model/parse'
import { TableText } from './column-edits'

/** Edits are judged by the columns that the engine then makes. */
async function table(isLoaded = false) {
  const api = await serve(() => [{ id: 1, user_id: 2, userId: 3, who: { name: 'a', age: '4' } }])
  let text = `name: s\nurl: ${api.url}\nsyncs:\n  s:\n    calls:\n      - table: t # ours\n`
  const recording = newRecording()
  const look = async () => {
    const inputs = { secrets: {}, commons: memoryCommons() }
    const { tables, problem } = await playSync(
      parseSource(text, 's'),
      's',
      inputs,
      new Player(recording, { send: 'gets' }),
    )
    expect(problem).toBeUndefined()
    const [{ columns, fields, inferred, rows }] = tables
    return columns.map((column, at) => ({ ...column, field: fields[at], inferred: inferred[at], value: rows[0][at] }))
  }
  async function edit(work) {
    const columns = await look()
    const edited = new TableText(text, ['syncs', 's', 'calls', 0, 'table'], isLoaded)
    work(edited, Object.fromEntries(columns.map((column) => [column.name, column])), columns)
    text = edited.text
    expect(text).toContain('# ours')
    return Object.fromEntries(
      (await look()).map(({ name, type, key, value }) => [name, `${type} ${value}${key ? ' key' : ''}`]),
    )
  }
  return { edit, text: () => text }
}
const ALL = { id: 'bigint 1', user_id: 'bigint 2', user_id_2: 'bigint 3', who_name: 'text a', who_age: 'text 4' }
const without = (...names) => Object.fromEntries(Object.entries(ALL).filter(([name]) => !names.includes(name)))

test('a column is keyed, retyped, renamed twice and dropped, and never doubled', async () => {
  const { edit, text } = await table()
  await edit((t, c) => t.setKey(c.who_age, true))
  expect(await edit((t, c) => t.retype(c.who_age, 'bigint'))).toEqual({ ...ALL, who_age: 'bigint 4 key' })
  await edit((t, c) => t.rename(c.who_age, 'years'))
  expect(await edit((t, c) => t.rename(c.years, 'age'))).toEqual({ ...without('who_age'), age: 'bigint 4 key' })
  expect(await edit((t, c) => t.retype(c.age))).toEqual({ ...without('who_age'), age: 'text 4 key' })
  expect(await edit((t, c) => t.drop(c.age))).toEqual(without('who_age'))
  expect(await edit((t) => t.takeFrom('drop', '/who/age'))).toEqual(ALL)
  expect(text()).not.toMatch(/rename|add|drop|key/)
})

test('a column with a suffix keeps its name when it is retyped', async () => {
  const { edit } = await table()
  expect(await edit((t, c) => t.retype(c.user_id_2, 'text'))).toEqual({ ...ALL, user_id_2: 'text 3' })
})

test('an object is kept as JSON, whatever was done to its fields', async () => {
  const { edit } = await table()
  await edit((t, c) => t.retype(c.who_age, 'bigint'))
  const kept = await edit((t, c) => t.keepJson('/who', [c.who_name, c.who_age]))
  expect(kept).toEqual({ ...without('who_name', 'who_age'), who: 'jsonb {"name":"a","age":"4"}' })
})

test('a mapped table has the listed columns, and its key follows its field there and back', async () => {
  const { edit, text } = await table(true)
  await edit((t, c) => t.setKey(c.id, true))
  const list = [
    { name: 'n', field: '/id' },
    { name: 'age', field: '/who/age', type: 'bigint' },
    { name: 'later', type: 'date' },
  ]
  expect(await edit((t, _, all) => t.map(list, all))).toEqual({
    n: 'bigint 1 key',
    age: 'bigint 4',
    later: 'date null',
  })
  expect(await edit((t, c) => t.rename(c.n, 'm'))).toMatchObject({ m: 'bigint 1 key' })
  expect(text()).toMatch(/n: id\n.*m: n\n/s)
  expect(await edit((t, c) => t.drop(c.age))).toEqual({ m: 'bigint 1 key', later: 'date null' })
  expect(await edit((t) => t.unmap())).toEqual({ ...without('id'), m: 'bigint 1 key' })
})
