import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { answer, serve } from '../../../test/api'
import { failureOf } from '../../../test/load'
import { apiText, condition, convert, extractor, get, json, runBoth, syncText } from '../../../test/magritte'
import { useWarehouse } from '../../../test/warehouse'
import { formatProblem } from '../../model/errors'
import { runSync } from '../../warehouse/run-sync'
import { importFiles } from '../import-files'
import { importerOf } from '../registry'
import { magritte } from './importer'
import { translatePattern } from './java-pattern'

const API = apiText('https://shop.test')
const newSource = useWarehouse()
const inOneFile = (text, name = 'all.yaml') => importFiles(magritte, [{ name, text }])
const problemOf = async (sync, api = API) => (await convert(api, sync)).problems.map(formatProblem)[0]

describe('bad input is refused with its line', () => {
  const dated = (more) => ({
    ...get('/{%d%}'),
    type: 'magritte-increasing-date-param-call',
    paramToIncrease: 'd',
    increaseBy: 'P1D',
    initValue: '2024-01-01',
    stopValue: '2024-01-02',
    ...more,
  })
  const clock = (more) => get('/', { parameters: { t: { type: 'magritte-rest-datetime-expression', ...more } } })
  test.each([
    [get('/', { type: 'magritte-rest-cal' }), /^sync.yaml:4: .*\nDid you mean "magritte-rest-call"/],
    [get('/', { paramters: {} }), /^sync.yaml:7: Unknown key "paramters".\nDid you mean "parameters"/],
    [
      get('/', { extractor: [extractor('regex', {})] }),
      /^sync.yaml:8: .*\nDid you mean "magritte-rest-regexp-extractor"/,
    ],
    [
      get('/{%tokn%}', { extractor: [json({ token: '/t' })] }),
      /^sync.yaml:6: .*"tokn" is not defined.\nDid you mean "token"/,
    ],
    [get('/{%token%}', { extractor: [json({ token: '/t' })] }), /^sync.yaml:6: .*"token" is used before/],
    [
      get('/', { extractor: [json({ a: '/a' }, { condition: condition('available', { var: 'b' }) })] }),
      /^sync.yaml:13: .*"b" is not defined/,
    ],
    [get('/', { extractor: [extractor('regexp', { assign: { a: '(a' } })] }), /^sync.yaml:10: .*unterminated group/],
    [get('/', { extractor: [extractor('regexp', { assign: { a: 'a++' } })] }), /^sync.yaml:10: .*not supported/],
    [get('/', { source: 'shap' }), /^sync.yaml:7: .*\nDid you mean "shop"/],
    [get('/', { body: 'a', formBody: {} }), /^sync.yaml:4: .*only one of body, formBody/],
    [get('https://other.test/x'), /^sync.yaml:6: .*another host/],
    [dated({ path: undefined }), /^sync.yaml:4: "path" is missing/],
    [dated({ format: 'yyyy-bb' }), /^sync.yaml:11: "yyyy-bb" is not a date pattern/],
    [dated({ increaseBy: 'daily' }), /^sync.yaml:8: /],
    [dated({ increaseBy: 'P0D' }), /^sync.yaml:8: .*forward/],
    [dated({ initValue: '2024-02-30', format: 'yyyy-MM-dd' }), /^sync.yaml:9: In "initValue"/],
    [clock({ timezone: 'Europe/Paris', formatString: 'HH z' }), /^sync.yaml:8: .*name of the time zone/],
    [clock({ timezone: 'Europe/Parsi' }), /^sync.yaml:8: "Europe\/Parsi" is not a time zone/],
  ])('%j', async (call, message) => {
    expect(await problemOf(syncText([call]))).toMatch(message)
  })

  test('in a source', async () => {
    const sync = syncText([get('/')])
    expect(await problemOf(sync, apiText('https://shop.test', { tlsVersion: 'SSLv3' }))).toMatch(/^api.yaml:6: .*SSLv3/)
    expect(await problemOf(sync, apiText('shop.test'))).toMatch(/^api.yaml:5: "url" is not a web address/)
    expect(
      await problemOf(sync, apiText('https://a.test', {}, { b: { type: 'magritte-rest', url: 'https://b.test' } })),
    ).toMatch(/^sync.yaml:4: .*which source/)
    expect(await problemOf(sync, '')).toMatch(/A sync needs a source/)
  })

  test.each(['{%id%}', '{{id}}'])('a bare %s', async (value) => {
    expect(await problemOf(syncText([get('HERE')]).replace('HERE', value))).toMatch(/^sync.yaml:6: .*quotes/is)
  })

  test('in a later document of one file', async () => {
    const { problems } = await inOneFile(`${API}---\n${syncText([get('/{%x%}')])}`)
    expect(problems[0].place).toMatchObject({ file: 'all.yaml', line: 12 })
  })

  test('at run time, in a nested extractor', async () => {
    const loop = {
      type: 'magritte-iterable-state-call',
      iterableField: 'ids',
      onEach: [get('/', { extractor: [json({ a: '/a', b: '/b' })] })],
    }
    const sync = syncText([loop], { initialStateVars: { ids: [1] } })
    const line = sync.split('\n').findIndex((text) => text.includes('b: /b')) + 1
    expect(await failureOf(runBoth(() => ({ a: 1 }), sync))).toMatch(`sync.yaml:${line}: Nothing was found for vars.b`)
  })
})

describe('reading', () => {
  const sync = syncText([get('/')])

  test("tells its files from Inlet's own", () => {
    const knows = (text) => importerOf({ name: 'a', text }) === magritte
    expect([API, sync, '{"type":"rest-source-adapter2"}', '\ufefftype: magritte-rest-v3'].every(knows)).toBe(true)
    expect(['name: a\n# type: magritte-rest-v2', 'description: "restCalls: none"\nsyncs: {}'].some(knows)).toBe(false)
  })

  test('takes documents in any order, and several syncs', async () => {
    const { file } = await inOneFile(
      `\ufeff---\n${sync}---\n${API}--- # more\n${sync}---\n`.replaceAll('\n', '\r\n'),
      'dir/My Shop.yml',
    )
    expect([file.source.name, ...Object.keys(file.source.syncs)]).toEqual(['my_shop', 'my_shop', 'my_shop_2'])
  })

  test.each(['=', '<', '>', '<=', '>='])('op: %s needs no quotes', async (op) => {
    const test = condition('binary', { toCompare: { left: 'a', right: 'a' }, op: 'HERE' })
    const text = syncText([get('/', { extractor: [json({ a: '/a' }, { condition: test })] })]).replace('HERE', op)
    expect((await convert(API, text)).file.source.syncs.sync.calls[0].extract.a.when).toBe(
      `$compare(vars.a, vars.a) ${op} 0`,
    )
  })

  test('mends the known slips, with a warning', async () => {
    const ntlm =
      'type: magritte-rest-ntlm-source\nurl: http://shop.test\nuser: a\npassword: b\ndomain: WORKS (optional)\nworkstation:\n'
    const call = {
      ...get('/'),
      type: 'magritte-incrementing-date-param-call',
      paramToIncrease: 'd',
      increaseBy: 'P1D',
      initValue: '2024-01-01',
      stopValue: '2024-01-01',
    }
    const { file, warnings } = await convert(ntlm, syncText([call]))
    expect(file.source.auth).toEqual({
      type: 'ntlm',
      username: 'a',
      password: '{{ secrets.password }}',
      domain: 'WORKS',
    })
    expect(warnings.map(({ place }) => `${place.file}:${place.line}`)).toEqual([
      'api.yaml:1',
      'sync.yaml:4',
      'api.yaml:5',
    ])
  })

  test('any text arrives as it was written', async () => {
    const texts = fc.sample(fc.string({ unit: fc.constantFrom(...'{}\'"\\ a:#$\n') }), { seed: 1, numRuns: 200 })
    const plain = texts.filter((text) => !/\{\{\s*a+\s*\}\}/.test(text))
    const parameters = Object.fromEntries(plain.map((text, index) => [`p${index}`, `${text}{%n%}`]))
    const { requests } = await runBoth(() => ({}), [get('/', { parameters })], { sync: { initialStateVars: { n: 1 } } })
    expect(Object.values(requests[0].query)).toEqual(plain.map((text) => `${text}1`))
  })

  test.each([
    ['\\Qa.b\\E\\"', 'a\\.b"'],
    ['(?i)\\p{L}+[\\p{Alpha}\\-_]', '(?iu)\\p{L}+[a-zA-Z\\-_]'],
    ['(a)(?<b>c)[(]', '(?:a)(?:c)[(]'],
    ['(a)\\1', '((a)\\2)'],
  ])('the Java pattern %s', (java, pattern) => {
    expect(translatePattern(java, { groups: false })).toBe(pattern)
  })
})

test('responses become rows, and state is saved only by a run that succeeds', async () => {
  const { pool, name, rows } = await newSource()
  const api = await serve(({ query, number }) => (number === 4 ? answer(400) : { next: Number(query.from ?? 0) + 1 }))
  const calls = [
    get('/', { parameters: { from: '{%from%}' }, extractor: [json({ from: '/next' })] }),
    get('/check', { saveResponse: false }),
  ]
  const sync = syncText(calls, { oneFilePerResponse: false, incrementalStateVars: { from: 5 } })
  const files = [
    { name: `${name}.yaml`, text: apiText(api.url) },
    { name: 'raw.yaml', text: sync },
  ]
  const { file } = await importFiles(magritte, files)
  const run = () => runSync(pool, file, 'raw', { secrets: {} })
  await run()
  expect(await failureOf(run())).toMatch(/^raw.yaml:16: /)
  await run()
  expect(await rows('SELECT "row", pg_typeof("row") FROM shop.raw ORDER BY 1')).toEqual([
    '{"next":6}|text',
    '{"next":7}|text',
  ])
})
