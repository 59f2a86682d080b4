import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { serve } from '../../../test/api'
import { call, column, convert, script, set } from '../../../test/rsd'
import { importerOf } from '../registry'
import { rsd } from './importer'

const CLEAN = script(
  set({ JSONPath: '/data', Page: "[rows@next | def('1')]", URI: 'https://a.example/items?a=1&page=[Page]' }),
  call(`<api:check attr="id">${set({ 'rows@next': '[Page | add(1)]' })}</api:check>`),
  column('id', '/json/data/id', 'integer'),
)
const titled = (title, text = CLEAN) => text.replace('"main"', `"${title}"`)

test.each([
  ['rsb:', CLEAN.replaceAll('api:', 'rsb:')],
  ['both prefixes', CLEAN.replaceAll('</api:', '</rsb:')],
  ['capitals', CLEAN.replace(/api:\w+|\w+(?==")|<attr/g, (word) => word.toUpperCase())],
  ['a BOM, a declaration and CRLF', `\ufeff<?xml version="1.0"?>${CLEAN.replaceAll('\n', '\r\n')}`],
  ['&amp;', CLEAN.replace('&', '&amp;')],
  ['forgotten slashes', CLEAN.replaceAll('" />', '">')],
  ['comments', CLEAN.replace('<api:call', `<!-- ${set({ URI: 'https://old.example' })} -- --><api:call`)],
  [
    'methods that write',
    CLEAN.replace('<api:script method', '<api:script method="POST"><api:throw code="1"/></api:script>$&'),
  ],
])('a file with %s is read as a clean one', async (_, text) => {
  expect(importerOf({ name: 'pasted', text })).toBe(rsd)
  const { printed, problems, omitted } = await convert(text)
  expect([problems + omitted, printed]).toEqual(['', (await convert(CLEAN)).printed])
})

describe('a bundle', () => {
  test('makes a sync of each table, and a connection of each origin', async () => {
    const { value, omitted, warnings } = await convert({
      'profile/Orders.rsd': titled('Orders', CLEAN.replace('<api:set', '<api:include file="../Shared.rsb"/>$&')),
      'profile/Users.rsd': titled('Users', CLEAN.replace('a.example', 'b.example')),
      'shared.rsb': set({ 'Header:Name': 'X-Key', 'Header:Value': '[_connection.ApiKey]' }),
      'sys_indexes.rsd': '<rsb:script><rsb:info title="Sys_Indexes"/><rsb:push op="coreListIndexes"/></rsb:script>',
    })
    expect([omitted, Object.keys(value.syncs)]).toEqual(['', ['Orders', 'Users']])
    expect(value).toMatchObject({ name: 'orders', headers: { 'X-Key': '{{ secrets.apikey }}' } })
    expect(value.connections).toEqual({ b_example: { url: 'https://b.example' } })
    expect(warnings).toContain('Sys_Indexes')
  })

  test("may be a Matillion export, whose findings have each script's own lines", async () => {
    const broken = titled('b', CLEAN.replace('add(1)', 'sha1hash'))
    const text = JSON.stringify({
      objects: [
        {
          files: [
            { name: 'a.rsd', body: titled('a') },
            { name: 'b.rsd', body: broken },
          ],
        },
      ],
    })
    expect(importerOf({ name: 'export.json', text })).toBe(rsd)
    const { value, omitted } = await convert({ 'export.json': text })
    expect(Object.keys(value.syncs)).toEqual(['a', 'b'])
    expect(omitted).toMatch(/^export.json#b.rsd:9: The formatter sha1hash/)
  })
})

test('importing follows no reference', async () => {
  const api = await serve(() => 'text')
  const entity = await convert(`<!DOCTYPE a [<!ENTITY e SYSTEM "${api.url}">]>\n${CLEAN}`)
  const include = await convert(
    `<!DOCTYPE a SYSTEM "${api.url}">${CLEAN.replace('<api:set', `<api:include file="${api.url}/a.rsb"/>$&`)}`,
  )
  expect([entity.problems, include.omitted]).toEqual([
    expect.stringContaining('entity'),
    expect.stringContaining('included file'),
  ])
  expect(api.requests).toEqual([])
})

test.each([
  ['cut short', CLEAN.slice(0, -40), /shop.rsd:\d+: <api:\w+> is never closed/],
  ['with a quote inside a value', CLEAN.replace("'1'", '"1"'), /shop.rsd:6: A quote/],
  ['that is empty', '', /no API Script/],
  ['of two tables', CLEAN + CLEAN, /several tables/],
  ['that is huge', CLEAN + ' '.repeat(11e6), /more than 10 MB/],
  ['that is deep', '<api:if>'.repeat(10_000), /nested more than 64/],
  ['of endless elements', '<api:set/>'.repeat(100_000), /more than 20000 elements/],
  ['of deep brackets', script(set({ a: `${'[a'.repeat(5000)}${']'.repeat(5000)}` })), /Brackets are nested/],
  ['of deep JSON', `${'['.repeat(1000)}"<api:script>"${']'.repeat(1000)}`, /nested more than 64/],
  ['that doubles a value', script(set({ a: 'x' }) + set({ a: '[a][a]' }).repeat(60)), /too large/],
  [
    'that doubles an expression',
    script(
      set({ a: '[_input.x]' }) +
        set({ a: '[_input.x | endswith([a])]' }).repeat(40) +
        set({ URI: 'https://a.example/[a]' }),
    ),
    /too large/,
  ],
  ['that includes itself', script('<api:include file="shop.rsd"/>'), /without end/],
])('a file %s is refused', async (_, text, message) => {
  expect((await convert(text)).problems).toMatch(message)
})

describe('whatever the text, there is a source or a finding with a line', () => {
  async function check(text) {
    const { file, problems } = await convert(text)
    if (!file) expect(problems).toMatch(/^shop.rsd:\d+: /)
  }

  test('a damaged file', async () => {
    const piece = fc.oneof(
      fc.string({ unit: 'binary', maxLength: 4 }),
      fc.constantFrom(...'<>[]|()"\'\\/&#.{}$', '<![CDATA[', '<!--'),
    )
    const edits = fc.array(fc.tuple(fc.nat(CLEAN.length), fc.nat(12), piece), { maxLength: 4 })
    const edited = (list) =>
      list.reduce((text, [at, cut, put]) => text.slice(0, at) + put + text.slice(at + cut), CLEAN)
    await fc.assert(fc.asyncProperty(edits.map(edited), check), { seed: 8, numRuns: 300 })
  })

  test('any script', async () => {
    const name = fc.constantFrom(
      ...'URI a tmp.b rows@next id _input.x _connection.y o.id data method paramname# paramvalue# pageurlpath pagenumberparam JSONPath _value __proto__'.split(
        ' ',
      ),
    )
    const formatter = fc.constantFrom(
      '',
      '|def(1)',
      '|add',
      '|add([a])',
      "|replace('a','')",
      '|urlencode',
      '|now',
      '|divide(0)',
      '|constructor',
    )
    const reference = fc.tuple(name, formatter).map(([each, pipe]) => `[${each}${pipe}]`)
    const value = fc.array(
      fc.oneof(reference, fc.constantFrom(...'https://a.example / ? & = a 1 {x} == POST {{'.split(' '))),
      { maxLength: 4 },
    )
    const keyword = fc.constantFrom(
      ...'check null equals if select case else last continue throw push enum call call unset'.split(' '),
    )
    const { block } = fc.letrec((tie) => ({
      block: fc.array(tie('statement'), { maxLength: 4 }).map((list) => list.join('\n')),
      statement: fc.oneof(
        { maxDepth: 3 },
        fc.tuple(name, value).map(([each, parts]) => set({ [each]: parts.join('') })),
        fc.tuple(keyword, name, reference, tie('block')).map(([tag, each, given, body]) => {
          const own = {
            call: 'op="jsonproviderGet" out="o"',
            enum: `list="${given}"`,
            if: `exp="${given} > 1"`,
            equals: 'value="1"',
          }
          return `<api:${tag} attr="${each}" ${own[tag] ?? ''}>${body}</api:${tag}>`
        }),
      ),
    }))
    const start = set({ URI: 'https://a.example/?p=[rows@next|def(1)]', a: '1' })
    const scripts = fc.tuple(block, block).map(([top, body]) => script(start + top, call(body)))
    await fc.assert(fc.asyncProperty(scripts, check), { seed: 8, numRuns: 300 })
  })
})
