import { expect, test } from 'vitest'
import { rowsOf } from '../../../../test/formats'

const read = (text: string, csv?: object, call?: object) => rowsOf('text/csv', text, { csv, ...call })
const CLEAN = [
  { id: '1', name: 'Ann, "A"', price: '1,5' },
  { id: '2', name: 'Bo', price: null },
]
const BODY = '1,"Ann, ""A""","1,5"\n2,Bo,\n'
const PLAIN = `id,name,price\n${BODY}`

test.each([
  ['plain', PLAIN],
  ['a BOM and CRLF', `\ufeff${PLAIN.replaceAll('\n', '\r\n')}`],
  ['CR', PLAIN.replaceAll('\n', '\r')],
  ['mixed line ends', PLAIN.replace('\n', '\r\n').trimEnd()],
  ['semicolons', 'id;name;price\n1;"Ann, ""A""";1,5\n2;Bo;\n'],
  ['tabs', 'id\tname\tprice\n1\tAnn, "A"\t1,5\n2\tBo\t\n'],
  ['spaces after commas', 'id, name, price\n1, "Ann, ""A""", "1,5"\n2, Bo, \n'],
  ['a sep line', 'sep=^\r\nid^name^price\n1^Ann, "A"^1,5\n2^Bo^\n'],
  ['a title', `Sales report\n${PLAIN}`],
  ['padded titles', `Sales,,\nAs of,2024-01-01,\n,,\n${PLAIN}`],
  ['empty rows', `\n\nid,name,price\n,,\n${BODY} \n,,\n`],
  ['a trailing separator', PLAIN.replaceAll('\n', ',\n')],
  ['rows that are short, or long with nothing', 'id,name,price\n1,"Ann, ""A""","1,5",,\n2,Bo'],
  ['a repeated header', PLAIN.replace('2,Bo', 'id,name,price\n2,Bo')],
])('a file with %s reads as a clean one', async (_, text) => expect(await read(text)).toEqual(CLEAN))

test('empty and repeated names get columns of their own', async () => {
  expect(await read(',a,a,a_2,__proto__,\n1,2,3,4,5,6')).toEqual([
    { column_1: '1', a: '2', a_3: '3', a_2: '4', proto: '5', column_6: '6' },
  ])
})

test('one column is not split at what is only in its values', async () => {
  expect(await read('tags\na|b\nc\nd')).toEqual([{ tags: 'a|b' }, { tags: 'c' }, { tags: 'd' }])
})

test.each([
  ['a,b\n"x\ny",2\n1,2,3\n', 'Line 4 of the CSV has 3 cells'],
  ['a,b\n1,2\nTotal: 1 row\n', 'Line 3 of the CSV has one cell'],
  ['a,b\n1,2\n3,"x\n', 'a quote on line 3 is never closed'],
  ['a,b\n1,"x"y\n', 'a quote on line 2'],
  ['a,b\n1,2\nTotal,2\n\n', 'Line 3, the last of the CSV, looks like a total'],
  ['id,weight\n,kg\n1,2\n2,3\n', 'Line 2 of the CSV has words'],
  ['a;b,c\n1;2,3\n', 'could be split at'],
  ['price\n1,5\n2,5\n', 'on line 1 or on line 2'],
  ['tags\na|b\nc|d\n', 'on line 1 or on line 2'],
])('%j is refused with its line', (text, message) => expect(read(text)).rejects.toThrow(message))

test.each([
  ['a;b,c\n1;2,3', { delimiter: ';' }, { a: '1', b_c: '2,3' }],
  ['x,y\na,b\n1,2', { skipLines: 1 }, { a: '1', b: '2' }],
  ['a,b,c\n1,2,NA\nTotal,1,1\n\n', { skipFooter: 1, nulls: ['NA'] }, { a: '1', b: '2' }],
  ['id,weight\n,kg\n1,2', { headerRows: 2 }, { id: '1', weight_kg: '2' }],
  ['a,b\nTotal,2', { skipFooter: 0 }, { a: 'Total', b: '2' }],
  ['a, b, c\n1, 2,3 ', {}, { a: '1', b: '2', c: '3' }],
  ['1,2', { header: false }, { column_1: '1', column_2: '2' }],
  ['1,2', { header: false, columns: ['a', 'b'] }, { a: '1', b: '2' }],
  ['a,b\n"1,2', { quote: '' }, { a: '"1', b: '2' }],
  ['a,b\nx', { shortRows: true }, { a: 'x' }],
])('%j reads with %j', async (text, csv, row) => expect(await read(text, csv)).toEqual([row]))

test('no rows are no records', async () => {
  for (const text of ['', '\r\n', 'id,Full name\n']) expect(await read(text)).toEqual([])
})

test('a header is a path, and a name in expressions', async () => {
  const call = { filter: 'record.n > 9', table: { name: 'items', columns: { speed: 'km/h', n: '/n' } } }
  expect(await read('n,km/h\n9,1\n10,2', undefined, call)).toEqual([{ speed: '2', n: '10' }])
})

test('a header that repeats one name 30,000 times is read', async () => {
  const [row] = await read(`${'a,'.repeat(30_000)}a\n${'1,'.repeat(30_000)}2\n`)
  expect(row).toMatchObject({ a: '1', a_2: '1', a_300: '1' })
})
