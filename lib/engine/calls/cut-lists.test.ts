import { expect, test } from 'vitest'
import { numbered, serve } from '../../../test/api'
import { failureOf, load } from '../../../test/load'

const stripe = (more) => ({ data: [{ id: 1 }], has_more: more })
const graphql = (more) => ({ nodes: [{ id: 1 }], pageInfo: { hasNextPage: more } })

async function loadWith(listOf, cutAt, table = {}) {
  const api = await serve(() => numbered(1, 40).map(({ id }) => ({ id, lines: listOf(id === cutAt) })))
  return load(api.url, {}, { table: { name: 'items', key: ['id'], ...table } })
}

test.each([
  [stripe, '/lines/data'],
  [graphql, '/lines/nodes'],
])(
  'a list that is cut short in a late record fails a child table, and is told of in a column (%#)',
  async (listOf, path) => {
    const children = { lines: path }
    expect(await failureOf(loadWith(listOf, 35, { children }))).toMatch(
      /part of its list at \/lines.*"lines" would lack rows/,
    )
    expect((await loadWith(listOf, 35)).warnings).toEqual([expect.stringContaining('part of its list at /lines')])
    expect((await loadWith(listOf, 35, { drop: ['/lines'] })).warnings).toEqual([])
    expect((await loadWith(listOf, undefined, { children })).warnings).toEqual([])
  },
)
