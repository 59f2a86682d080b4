import { gzipSync } from 'node:zlib'
import { expect, test } from 'vitest'
import { rowsOf, setLimits } from '../../../test/formats'
import { sampleOfUpload } from '../../engine/uploaded-sample'
import { matchOf } from '../matches'
import { fieldAt } from '../row-paths'
import { pathInRecord } from '../sample-paths'
import { search, visibleRows } from '../tree'
import { parseResponse } from './response'

const everyNode = (node) => [node, ...(node.children?.() ?? []).flatMap(everyNode)]

test.each([
  ['xml', '<s:r><o id="1"><a><b>x</b></a></o><o id="2"><a><b>y</b></a></o></s:r>'],
  ['csv', 'id;km/h\n1;x\n2;y'],
  ['html', '<html><table><tr id="1"><td>-<td><b class="n">x</b><tr id="2"><td>-<td><b class="n">y</b></table>'],
])('the paths in the tree of %s load what it shows, and match it', async (format, text) => {
  const sample = await sampleOfUpload({ bytes: gzipSync(text), fileName: `orders.${format}.gz` })
  expect(sample).toMatchObject({ format, text, truncated: false })
  const { root, readable } = await parseResponse(sample)
  const nodes = everyNode(root.value)
  const records = nodes.find(({ repeats }) => repeats).path
  const pathOf = (shown: string) => pathInRecord(records, nodes.find(({ value }) => value === shown).path)
  const table = { name: 'items', columns: { id: pathOf('1'), name: pathOf('x') } }
  expect(await rowsOf('text/plain', text, { format, records, table })).toEqual([
    { id: '1', name: 'x' },
    { id: '2', name: 'y' },
  ])
  expect(matchOf(readable, 'records', records).text).toBe('Matches 2 records')
  expect(matchOf(readable, 'record', pathOf('x'), records).text).toBe('First value: x')
  expect(matchOf(readable, 'record', 'absent', records).found).toBe(false)
})

const many = (line) => Array.from({ length: 3000 }, (_, index) => line(`v${index}`)).join('')

test.each([
  ['xml', `<r>${many((value) => `<o><a>${value}</a></o><x/>`)}</r>`, 6002],
  ['csv', `a,b\n${many((value) => `${value},1\n`)}`, 3003],
  ['html', `<ul>${many((value) => `<li><b>${value}</b>`)}</ul>`, 3002],
])('the tree of %s holds every element, with the first of each kind open', async (format, text, lines) => {
  const { root } = await parseResponse({ format, text })
  expect(visibleRows([root], new Set())).toHaveLength(lines)
  expect(visibleRows([root], new Set(), search([root], 'v2999').found).at(-1).value).toBe('v2999')
})

test.each([
  ['li.item', true],
  ['.item', true],
  ['body li', true],
  ['ul>li', true],
  ['body > li', false],
  ['li.other', false],
  ['i', false],
])('the selector %s names the records of the tree: %s', async (records, isIt) => {
  const { root } = await parseResponse({ format: 'html', text: '<body><ul><li class="item"><a>A</a></ul>' })
  expect(fieldAt(visibleRows([root], new Set()).at(-1), { records })?.path).toBe(isIt ? '> a' : undefined)
})

test("CSV is read by the call's own layout", async () => {
  const { readable } = await parseResponse({
    format: 'csv',
    text: 'x,y\na:b\n1:2',
    csv: { skipLines: 1, delimiter: ':' },
  })
  expect(readable.select('/')).toEqual([{ a: '1', b: '2' }])
})

test('a long sample is cut, and still has a tree', async () => {
  setLimits({ sample: 20 })
  const sample = await sampleOfUpload({ bytes: Buffer.from(`<r>${'<o>1</o>'.repeat(9)}</r>`), contentType: 'text/xml' })
  expect(sample).toMatchObject({ text: '<r><o>1</o><o>1</o><', truncated: true, problem: undefined })
  expect((await parseResponse(sample)).root.value.size).toBe(2)
})

test('what does not parse has no tree, and a page of unclosed tags can be searched', async () => {
  expect(await parseResponse({ format: 'xml', text: '<a></b>' })).toBeUndefined()
  const { root } = await parseResponse({ format: 'html', text: `<body><i>found</i>${'<b>'.repeat(1900)}` })
  expect(search([root], 'found').matches).toBe(1)
})
