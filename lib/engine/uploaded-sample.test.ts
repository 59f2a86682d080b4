import { gzipSync } from 'node:zlib'
import { expect, test } from 'vitest'
import { rowsOf, setLimits } from '../../test/formats'
import { pathInRecord } from '../builder/sample-paths'
import { sampleOfUpload } from './uploaded-sample'

const everyNode = (node) => [node, ...(node.children ?? []).flatMap(everyNode)]

test.each([
  ['xml', '<s:r><o id="1"><a><b>x</b></a></o><o id="2"><a><b>y</b></a></o></s:r>'],
  ['csv', 'id;km/h\n1;x\n2;y'],
  ['html', '<html><table><tr id="1"><td>-<td><b class="n">x</b><tr id="2"><td>-<td><b class="n">y</b></table>'],
])('the paths in the tree of %s load what it shows', async (format, text) => {
  const sample = await sampleOfUpload({ bytes: gzipSync(text), fileName: `orders.${format}.gz` })
  expect(sample).toMatchObject({ format, text, truncated: false })
  const nodes = everyNode(sample.tree)
  const records = nodes.find(({ repeats }) => repeats).path
  const pathOf = (shown: string) => pathInRecord(records, nodes.find(({ value }) => value === shown).path)
  const table = { name: 'items', columns: { id: pathOf('1'), name: pathOf('x') } }
  expect(await rowsOf('text/plain', text, { format, records, table })).toEqual([
    { id: '1', name: 'x' },
    { id: '2', name: 'y' },
  ])
})

test('a long sample is cut, and still has a tree', async () => {
  setLimits({ sample: 20 })
  const sample = await sampleOfUpload({ bytes: Buffer.from(`<r>${'<o>1</o>'.repeat(9)}</r>`), contentType: 'text/xml' })
  expect(sample).toMatchObject({ text: '<r><o>1</o><o>1</o><', truncated: true, problem: undefined })
  expect(sample.tree?.children).toHaveLength(2)
})
