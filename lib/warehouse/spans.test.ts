import fc from 'fast-check'
import { expect, test, vi } from 'vitest'
import { jsonText, SEEDED } from '../../test/json-text'
import { useWarehouse } from '../../test/warehouse'
import { FamiliarRecords } from '../engine/shape/familiar'

const newSource = useWarehouse()

const KINDS = [
  ['1', '-0', '999999999999999999', '-9223372036854775808'],
  ['1.50', '7', '9223372036854775808', '1e5', '-0.0'],
  ['true', 'false'],
  ['"2024-02-29T10:00:00Z"', '"2024-01-01 10:00:00.5+01:00"'],
  ['"2024-01-01"', '"2024-01-01T10:00"'],
  [
    '""',
    '"\\\\N"',
    '"\\\\."',
    '"a\\tb\\n\\"\\/\\b\\f\\r"',
    '"é山😀"',
    '"\\u0000\\ud800\\u00e9"',
    `"${'long\\\\'.repeat(30)}"`,
  ],
  ['[]', '[1.0,\n\t"a\\\\b\\n", {"k":1,"k":2}]', '["\\u0000"]', '[1e999999]'],
  ['{"x":1}', '{}', '{"x":2,"y":{"z":"é"}}', '{"y":null}', '{"x":1,"x":3}'],
]
// A field mostly keeps to its kind, so that records are familiar, and now and then does not.
const member = fc
  .nat(KINDS.length - 1)
  .chain((kind) =>
    fc.tuple(
      fc.constantFrom(`"f${kind}":`, `"f${kind}":`, ` "\\u0066${kind}" : `),
      fc.oneof(
        { weight: 40, arbitrary: fc.constantFrom(...KINDS[kind], 'null') },
        { weight: 2, arbitrary: fc.constantFrom(...KINDS.flat(), '"2023-02-29T10:00:00Z"') },
        { weight: 1, arbitrary: jsonText },
      ),
    ),
  )
const record = fc
  .tuple(fc.nat(500), fc.array(member, { maxLength: 5 }))
  .map(([id, members]) => `{${[`"id":${id}`, ...members.map((parts) => parts.join(''))]}}`)
const pages = fc.array(
  fc.array(record, { minLength: 15, maxLength: 30 }).map((records) => `[${records}]`),
  { minLength: 2, maxLength: 3 },
)
const table = fc.constantFrom(
  {},
  { key: ['id'] },
  { key: ['id'], write: 'merge', keepJson: ['/f7', '/f5'] },
  { maxColumns: 6, add: { f0: '/f0', other: { value: '{{ record.id }}' } } },
)

test('rows that are copied from their bytes equal those of parsed records', { timeout: 120_000 }, async () => {
  const fill = vi.spyOn(FamiliarRecords.prototype, 'fill')
  async function load(table, pages) {
    const source = await newSource(table)
    const { warnings } = await source.run(...pages)
    const { rows, fields } = await source.sql('SELECT *, t::text AS whole FROM shop.items t ORDER BY t::text')
    return {
      rows: rows.map(({ whole }) => whole),
      columns: fields.map(({ name, dataTypeID }) => [name, dataTypeID]),
      warnings: warnings.map((text) => text.replace(/shop\d+/, '')),
    }
  }
  await fc.assert(
    fc.asyncProperty(table, pages, async (table, pages) => {
      const copied = await load(table, pages)
      const calls = fill.mock.calls.length
      // Dropping a field needs whole records, so they are parsed.
      expect(copied).toEqual(await load({ ...table, drop: ['/absent'] }, pages))
      expect(fill).toHaveBeenCalledTimes(calls)
    }),
    { ...SEEDED, numRuns: 30 },
  )
  expect(fill.mock.results.filter(({ value }) => value).length).toBeGreaterThan(300)
})

test.each([
  ['numbers', [1, 2, 3, 3]],
  ['a number and its text', [1, '2', 2]],
  ['texts that Postgres stores alike', ['a\0', 'a\ud800']],
  ['keys that turn round', [1, 2, 1]],
])('a repeated key is found among %s', async (_, ids) => {
  const source = await newSource({ key: ['id'] })
  const { tables } = await source.run(ids.map((id) => ({ id })))
  expect(tables[0]).toMatchObject({ duplicates: 1, rows: ids.length - 1 })
})

test('a repeated key is found where texts in order are one number', async () => {
  const source = await newSource({ key: ['id'], columns: { id: { path: '/id', type: 'bigint' } } })
  expect((await source.run([{ id: '007' }, { id: '07' }])).tables[0].duplicates).toBe(1)
})

test('times that were staged typed keep their spelling when their column widens', async () => {
  const source = await newSource()
  const time = '2024-01-01T10:00:00.50+01:00'
  const first = { id: 1, late: null, stays: time, text: time, json: time, day: '2024-01-02' }
  await source.run([first], [{ id: 2, late: time, text: 'soon', json: [], day: '2024-01-03T04:05' }])
  expect(await source.rows('SELECT late, stays, text, json, day FROM shop.items ORDER BY id')).toEqual([
    `NULL|2024-01-01 09:00:00.5+00|${time}|"${time}"|2024-01-02 00:00:00`,
    '2024-01-01 09:00:00.5+00|NULL|soon|[]|2024-01-03 04:05:00',
  ])
})
