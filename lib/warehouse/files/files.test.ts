import {
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs'
import { tmpdir } from 'node:os'
import { join, relative } from 'node:path'
import { text } from 'node:stream/consumers'
import fc from 'fast-check'
import { expect, onTestFinished, test, vi } from 'vitest'
import { answer, serve } from '../../../test/api'
import { sourceOf } from '../../../test/engine'
import { useWarehouse } from '../../../test/warehouse'
import { runSync } from '../run-sync'
import { listFiles, openFile } from './browse'
import * as disk from './disk'
import { stagingOf } from './folders'
import { FreeNames } from './free-names'
import { safePathOf } from './safe-name'

const newSource = useWarehouse()

function scratch(parent = tmpdir()) {
  const folder = mkdtempSync(join(parent, 'inlet-files-'))
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }))
  return folder
}

function contentsOf(root) {
  const found = existsSync(root) ? readdirSync(root, { recursive: true, withFileTypes: true }) : []
  const paths = found.filter((entry) => entry.isFile()).map((entry) => join(entry.parentPath, entry.name))
  return Object.fromEntries(paths.map((path) => [relative(root, path), readFileSync(path, 'utf8')]))
}

async function given(file, parent?) {
  const { pool, name, rows } = await newSource()
  const api = await serve(({ query, number }) => (query.of === 'broken' ? answer(400) : number))
  const out = join(scratch(parent), 'out')
  const run = (list, options = {}) => {
    const call = { path: '/docs/a', query: { of: '{{ item }}' }, forEach: { list }, file }
    const source = sourceOf(api.url, call, { name, concurrency: 1 })
    return runSync(pool, source, 'main', { secrets: {}, files: out, ...options })
  }
  const recorded = () => rows(`SELECT name FROM _inlet.files WHERE source = '${name}' ORDER BY id`)
  return { run, out, recorded, name, api, pool }
}

test('files go to the data folder by default, and a later run overwrites none', async () => {
  const { run, recorded, name } = await given(true)
  await run([1, 2], { files: undefined })
  const { files } = await run([3], { files: undefined })
  const folder = join(process.env.INLET_DATA_DIR, 'files', name)
  expect(files).toEqual({ count: 1, bytes: 1, folder, delivered: true })
  expect(contentsOf(folder)).toEqual({ 'docs_a.json': '1', 'docs_a-2.json': '2', 'docs_a-3.json': '3' })
  expect(await recorded()).toEqual(['docs_a.json', 'docs_a-2.json', 'docs_a-3.json'])
  expect(contentsOf(stagingOf())).toEqual({})
})

const otherDisks = existsSync('/dev/shm') ? ['/dev/shm'] : []
test.each([tmpdir(), ...otherDisks])('only the template makes folders, in %s', async (parent) => {
  const { run, out } = await given('day/{{ item }}.json', parent)
  await run(['a', '../../b', 'A', 'CON', 'x\ny', 'p/to/ken'], { secrets: { token: 'p/to/ken' } })
  const names = Object.entries(contentsOf(out)).sort(([, a], [, b]) => a.localeCompare(b))
  const expected = ['a', '_._.._b', 'A-2', '_CON', 'x_y'].map((stem) => `day/${stem}.json`)
  expect(names.map(([name]) => name)).toEqual([...expected, expect.not.stringContaining('ken')])
})

test("only a source's own files in the data folder can be opened", async () => {
  const { run, pool, name, out } = await given('{{ item }}.json')
  await run(['elsewhere'])
  const { files } = await run(['linked', 'plain'], { files: undefined })
  rmSync(join(files.folder, 'linked.json'))
  symlinkSync(join(out, 'elsewhere.json'), join(files.folder, 'linked.json'))
  const [plain, ...others] = (await listFiles(pool, name, { offset: 0, limit: 9 })).files
  expect(await text((await openFile(pool, name, plain.id)).handle.createReadStream())).toBe('3')
  expect(await openFile(pool, 'other', plain.id)).toBeUndefined()
  expect(await Promise.all(others.map(({ id }) => openFile(pool, name, id)))).toEqual([undefined, undefined])
})

test('a failed run leaves nothing', async () => {
  const { run, out, recorded } = await given(true)
  await expect(run([1, 'broken'])).rejects.toThrow('400')
  expect([existsSync(out), await recorded(), contentsOf(stagingOf())]).toEqual([false, [], {}])
})

test('a folder that cannot be made is refused before any request', async () => {
  const { run, out, api } = await given(true)
  writeFileSync(out, '')
  await expect(run([1])).rejects.toThrow('is not a folder')
  expect(api.requests).toEqual([])
})

test('links in the folder are not followed', async () => {
  const { run, out } = await given('{{ item }}/a.json')
  const outside = scratch()
  mkdirSync(join(out, 'real'), { recursive: true })
  symlinkSync(outside, join(out, 'link'))
  symlinkSync(join(outside, 'a.json'), join(out, 'real/a.json'))
  await run(['link', 'REAL'])
  expect(contentsOf(outside)).toEqual({})
  expect(contentsOf(out)).toEqual({ 'link-2/a.json': '1', 'real/a-2.json': '2' })
})

test('the next run finishes a move that broke off, and clears abandoned staging', async () => {
  const { run, out, recorded } = await given('{{ item }}.json')
  const { putNew } = disk
  vi.spyOn(disk, 'putNew').mockImplementationOnce(putNew).mockRejectedValueOnce(new Error('power cut'))
  const first = await run(['a', 'b', 'c'])
  expect([first.files.delivered, first.warnings]).toEqual([false, [expect.stringContaining('power cut')]])
  const abandoned = stagingOf(Object.keys(contentsOf(stagingOf()))[0], '../../abandoned')
  mkdirSync(abandoned)
  writeFileSync(join(abandoned, '0'), 'never committed')
  writeFileSync(join(out, 'b.json'), 'theirs')

  await run([])
  const names = await recorded()
  expect(contentsOf(out)).toEqual({ 'a.json': '1', 'b.json': 'theirs', [names[1]]: '2', 'c.json': '3' })
  expect(contentsOf(stagingOf())).toEqual({})
})

test('responses can be rows, and bytes that are not text survive', async () => {
  const { pool, name, rows } = await newSource()
  const bytes = Buffer.from([0x89, 0x50, 0, 0xff, 0xfe])
  const api = await serve(({ path }) => (path === '/logo' ? answer(200, bytes, { 'content-type': 'image/png' }) : 'é'))
  const call = { path: '/{{ item }}', forEach: { list: ['logo', 'note'] }, file: { table: 'raw' } }
  const { files } = await runSync(pool, sourceOf(api.url, call, { name }), 'main', { secrets: {} })
  expect(files).toBeUndefined()
  expect(await rows("SELECT name, status, body, decode(body_base64, 'base64')::text FROM shop.raw ORDER BY 1")).toEqual(
    ['logo.png|200|NULL|\\x895000fffe', 'note.json|200|"é"|NULL'],
  )
})

test('many files of one name are numbered in order', async () => {
  const names = new FreeNames(scratch())
  for (let number = 1; number < 50_000; number++) await names.claim('report.csv.gz')
  expect(await names.claim('Report.csv.gz')).toBe('Report-50000.csv.gz')
})

test('any text gives a name that every disk takes', () => {
  const unit = fc.constantFrom(
    '/',
    '\\',
    '.',
    '..',
    ' ',
    '\0',
    'nul',
    'COM1',
    ':',
    '\u202e',
    '\ud800',
    '😀'.repeat(40),
    'a',
  )
  const isSafe = (text) => {
    const { folders, name } = safePathOf(text)
    for (const part of [...folders, name]) {
      expect(part).not.toMatch(/^$|^\.|[. ]$|[/\\:\p{Cc}\p{Cs}\u202e]|^(nul|com1) *(\.|$)/iu)
      expect(Buffer.byteLength(part)).toBeLessThan(220)
    }
  }
  fc.assert(fc.property(fc.string({ unit, maxLength: 30 }), isSafe), { seed: 1, numRuns: 500 })
})
