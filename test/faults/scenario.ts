// One seeded sync: its source file, what its API holds before and after a change, and the tables that must result.

export interface Item {
  id: number
  version: number
  shop: number
  at: string
  gone?: boolean
  lines?: { n: number }[]
}

export function randomOf(seed: number) {
  let state = Math.imul(seed + 1, 0x9e3779b1)
  const below = (limit: number) => {
    state = (state + 0x6d2b79f5) | 0
    const mixed = Math.imul(state ^ (state >>> 15), 0x2c1b3c6d)
    return (Math.imul(mixed ^ (mixed >>> 12), 0x297a2d39) >>> 8) % limit
  }
  return { below, pick: <T>(...choices: T[]) => choices[below(choices.length)] as T }
}
export type Random = ReturnType<typeof randomOf>

const PAGINATORS = {
  cursor: { type: 'cursor', from: '/next', param: 'offset' },
  page: { type: 'page', param: 'page' },
  offset: { type: 'offset', param: 'offset', total: '/total' },
  'next-url': { type: 'next-url', from: '/link' },
  'link-header': { type: 'link-header' },
}

const instant = (seconds: number) => new Date(Date.UTC(2024, 0, 1, 0, 0, seconds)).toISOString()

export function scenarioOf({ below, pick }: Random) {
  const write = pick('replace', 'replace', 'append', 'append', 'merge', 'patch', 'history')
  const isIncremental = write !== 'replace' && below(2) === 0
  const isPartitioned = write === 'replace' && below(2) === 0
  const byShop = isPartitioned || below(3) === 0
  const children = pick('none', 'array', 'call')
  const paginate = pick(...Object.values(PAGINATORS))
  const count = children === 'call' ? 30 + below(30) : 200 + below(400)
  const pageSize = Math.ceil(count / (children === 'call' ? 1 + below(4) : 10 + below(10)))

  const itemOf = (id: number, version: number): Item => {
    const lines = children === 'array' ? Array.from({ length: (id + version) % 3 }, (_, n) => ({ n })) : undefined
    return { id, version, shop: id % 3, at: instant(version * 1000 + id), lines }
  }
  const old = Array.from({ length: count }, (_, id) => itemOf(id, 1))
  const changed = [...old, itemOf(count, 2), itemOf(count + 1, 2)].map((item) => {
    if (item.version === 2 || below(4) === 0) return item
    return { ...itemOf(item.id, 2), ...(write !== 'append' && below(8) === 0 && { gone: true }) }
  })
  const live = changed.filter(({ gone }) => !gone)
  // The second run of a partitioned table leaves one partition out.
  const current = isPartitioned
    ? [...live.filter(({ shop }) => shop < 2), ...old.filter(({ shop }) => shop === 2)]
    : live
  const appended = [...old, ...live.filter(({ version }) => !isIncremental || version === 2)]

  const linesOf = (rows: Item[], parents: Item[], ended: Item[] = []) =>
    [
      ...rows.map(({ id, version }) => `item ${id} ${version}`),
      ...ended.map(({ id, version }) => `ended ${id} ${version}`),
      ...rows.flatMap(({ id, lines = [] }) => lines.map(({ n }) => `child ${id} ${n}`)),
      ...(children === 'call' ? parents.map(({ id, version }) => `child ${id} ${version}`) : []),
    ].sort()

  const table = {
    name: 'items',
    key: ['id'],
    write,
    deleteIf: write === 'replace' || write === 'append' ? undefined : 'record.gone',
    partition: isPartitioned ? { part: '{{ item }}' } : undefined,
    children: children === 'array' ? { children: '/lines' } : undefined,
  }
  const child = { path: '/child', query: { n: '{{ parent.version }}' }, table: 'children' }
  const callOf = (shops: number[]) => ({
    path: '/items',
    forEach: byShop ? { list: shops } : undefined,
    query: { ...(byShop && { shop: '{{ item }}' }), ...(isIncremental && { since: '{{ since }}' }) },
    paginate,
    records: '/data',
    incremental: isIncremental ? { field: '/at' } : undefined,
    table,
    calls: children === 'call' ? [child] : undefined,
  })
  const kind = write === 'history' ? "CASE WHEN _valid_to IS NULL THEN 'item' ELSE 'ended' END" : "'item'"
  return {
    about: JSON.stringify({ write, isIncremental, isPartitioned, byShop, children, paginate: paginate.type }),
    pageSize,
    isRepeatable: write !== 'append' || isIncremental,
    /** About how many requests the second run makes, and the shop of its last walk. */
    requests: Math.ceil((count / pageSize + (children === 'call' ? count : 0)) * 0.6),
    lastShop: byShop ? String(isPartitioned ? 1 : 2) : null,
    before: { call: callOf([0, 1, 2]), data: old, truth: linesOf(old, old) },
    after: {
      call: callOf(isPartitioned ? [0, 1] : [0, 1, 2]),
      data: write === 'replace' ? live : changed,
      truth: linesOf(
        write === 'append' ? appended : current,
        current,
        write === 'history' ? old.filter((item) => changed[item.id] !== item) : [],
      ),
    },
    /** One statement, so that it sees both tables at one instant. */
    sqlFor: (schema: string) =>
      `SELECT concat_ws(' ', ${kind}, id, version) AS line FROM ${schema}.items ${
        children === 'none' ? '' : `UNION ALL SELECT concat_ws(' ', 'child', _parent_id, n) FROM ${schema}.children`
      }`,
  }
}
export type Scenario = ReturnType<typeof scenarioOf>
