import { describe, expect, test } from 'vitest'
import { answer } from '../../../test/api'
import { failureOf } from '../../../test/load'
import { condition, extracted, extractor, get, json, runBoth } from '../../../test/magritte'

const typed = (type, body) => answer(200, body, { 'content-type': type })
const BOOKS = {
  books: [
    { id: '9', tags: ['a'] },
    { id: '10', tags: ['b', 'c'] },
  ],
  'a/b': { '~': 1 },
  none: null,
}

describe('JSON', () => {
  test.each([
    ['/books/0/id', '9'],
    ['books/1/id', '10'],
    ['/books/*/id', ['9', '10']],
    ['/books/*/tags/0', ['a', 'b']],
    ['/a~1b/~0', 1],
    ['/', BOOKS],
    ['', BOOKS],
  ])('the pointer "%s"', async (path, value) => {
    expect(await extracted(BOOKS, [extractor('json', { assign: { x: path } })], ['x'])).toEqual([value])
  })

  test('is read whatever the Content-Type', async () => {
    expect(await extracted(typed('text/html', '{"a":1}'), [json({ x: '/a' })], ['x'])).toEqual([1])
  })

  test.each([
    ['/none', {}, /Only null/],
    ['/gone', {}, /Nothing was found/],
    ['/gone', { allowNull: true }, /Nothing was found/],
  ])('%s with %o fails', async (path, flags, message) => {
    expect(await failureOf(extracted(BOOKS, [json({ x: path }, flags)], ['x']))).toMatch(message)
  })

  test.each([
    [BOOKS, '/none', { allowNull: true }],
    [BOOKS, '/none', { allowNull: false, allowMissingField: true }],
    [BOOKS, '/gone', { allowMissingField: true }],
    [answer(200, ''), '/gone', { allowMissingField: true }],
  ])('what is allowed to be missing is no longer available (%#)', async (body, path, flags) => {
    const isGone = condition('not', { condition: condition('available', { var: 'x' }) })
    const mark = extractor('http-status-code', { assign: 'seen', condition: isGone })
    expect(await extracted(body, [json({ x: path }, flags), mark], ['seen'], { x: 'stale' })).toEqual([200])
  })

  test('a variable that went missing cannot be sent', async () => {
    const calls = [
      get('/a', { extractor: [json({ x: '/x' }, { allowMissingField: true })] }),
      get('/b', { parameters: { x: '{%x%}' } }),
    ]
    expect(await failureOf(runBoth(() => ({}), calls))).toMatch(/^sync.yaml:15: .*vars.x.* is not defined/)
  })

  test('a page that is not JSON is not taken for a missing field', async () => {
    const work = extracted(
      typed('text/html', '<html>Down</html>'),
      [json({ x: '/x' }, { allowMissingField: true })],
      ['x'],
    )
    expect(await failureOf(work)).toMatch(/HTML page/)
  })

  test('control characters pass only when allowed', async () => {
    const body = answer(200, '{"a":"x\ny"}')
    expect(await extracted(body, [json({ x: '/a' }, { allowUnescapedControlChars: true })], ['x'])).toEqual(['x\ny'])
    expect(await failureOf(extracted(body, [json({ x: '/a' })], ['x']))).toMatch(/not valid JSON/)
  })

  test('a variable that holds JSON as text can be read', async () => {
    const inner = json({ x: '/id', y: '' }, { fromStateVar: 'text' })
    expect(await extracted({}, [inner], ['x', 'y'], { text: '{"id":4}' })).toEqual([4, { id: 4 }])
  })

  test('append keeps the types, and adds to what is there', async () => {
    const ids = extractor('append-json', { appendFrom: '/books', appendFromItem: '/id', appendTo: 'x' })
    const whole = extractor('append-json', { appendFrom: '/books', appendTo: 'y' })
    expect(await extracted(BOOKS, [ids, ids, whole], ['x', 'y'])).toEqual([['9', '10', '9', '10'], BOOKS.books])
  })

  test.each([
    [BOOKS, undefined, '10'],
    [BOOKS, 'top', 50],
    [BOOKS, 'other', 11],
    [{ books: [] }, undefined, 50],
    [{ books: [{ id: 'b' }, { id: 'ab' }] }, undefined, 'b'],
  ])('max (%#)', async (body, previousVal, value) => {
    const max = extractor('max-json', { list: '/books', item: '/id', var: 'top', previousVal })
    const copy = extractor('string', { fromStateVar: 'top', var: 'x' })
    expect(await extracted(body, [max, copy], ['x'], { top: 50, other: 11 })).toEqual([value])
  })
})

describe('streaming JSON', () => {
  const lines = typed('application/x-ndjson', '{"n":1}\n{"n":2}\r\n{"n":null}\n{"n":4,"m":5}\n')
  const streaming = (more) => extractor('last-streaming-json', { nodePath: '/n', ...more })

  test('the last line', async () => {
    expect(await extracted(lines, [streaming({ varName: 'x' })], ['x'])).toEqual([4])
  })

  test.each([
    [undefined, 'old'],
    [true, null],
  ])('a null with saveNulls: %s', async (saveNulls, value) => {
    const copy = extractor('string', { fromStateVar: 'last', var: 'x' })
    const all = [streaming({ nodePath: '/gone', varName: 'last', saveNulls }), copy]
    expect(await extracted(lines, all, ['x'], { last: 'old' })).toEqual([value])
  })

  test.each([
    [{ lastVarName: 'y' }, [[1, 2], 2]],
    [{ 'optional<lastVarName>': 'y', 'optional<limit>': 1 }, [[1], 1]],
  ])('every line up to a null, with %o', async (more, values) => {
    expect(await extracted(lines, [streaming({ arrayVarName: 'x', ...more })], ['x', 'y'])).toEqual(values)
  })
})

describe('markup', () => {
  const xml = '<shelf><next>n2</next><book>A</book><book>B</book></shelf>'
  const html = '<p><a href="/a.pdf">One</a><a href="/b.txt">Two</a><a href="/c.pdf">Three'

  test('XML gives one match alone and several as a list', async () => {
    const assign = { x: '/shelf/next/text()', y: '/shelf/book/text()', z: '/shelf/gone/text()' }
    expect(await extracted(typed('text/plain', xml), [extractor('xml', { assign })], ['x', 'y', 'z'])).toEqual([
      'n2',
      ['A', 'B'],
      null,
    ])
  })

  test('XML and HTML in a variable', async () => {
    const all = [
      extractor('xml', { fromStateVar: 'xml', assign: { x: '/shelf/next/text()' } }),
      extractor('html', { fromStateVar: 'html', var: 'y', selector: 'a', first: true }),
    ]
    expect(await extracted({}, all, ['x', 'y'], { xml, html })).toEqual(['n2', 'One'])
  })

  test.each([
    [{ selector: "a[href$='pdf']", attribute: 'href' }, ['/a.pdf', '/c.pdf']],
    [{ selector: 'a', attribute: '' }, ['One', 'Two', 'Three']],
    [{ selector: 'a', first: true }, 'One'],
    [{ selector: 'table' }, []],
  ])('HTML with %o', async (more, value) => {
    expect(await extracted(typed('text/html', html), [extractor('html', { var: 'x', ...more })], ['x'])).toEqual([
      value,
    ])
  })
})

describe('text, lists and the rest', () => {
  const given = { word: 'harbour', day: 20240131, list: ['a', 'b', 'c'], digits: '-3.7', yes: 'TRUE' }
  test.each([
    ['string', { var: 'x' }, 'red 12, Rose 345\n'],
    ['string', { var: 'x', fromStateVar: 'word' }, 'harbour'],
    ['substr', { start: 4, length: 2, assign: 'x' }, '12'],
    ['substr', { start: 4, assign: 'x', fromStateVar: 'day' }, '0131'],
    ['substr', { start: 0, length: 4, assign: 'x', var: 'word' }, 'harb'],
    ['regexp', { assign: { x: '(?i)(r)(\\w+)' } }, ['red', 'Rose']],
    ['regexp', { assign: { x: '(?<= )\\p{Digit}+$' } }, ['345']],
    ['regexp', { assign: { x: 'z' } }, []],
    [
      'regexp-replace',
      { var: 'x', pattern: '(\\d)\\d+', replacement: '\\$$1{{$0}}' },
      'red $1{{12}}, Rose $3{{345}}\n',
    ],
    ['append-array', { appendTo: 'x', fromStateVar: 'word' }, ['harbour']],
    ['append-array', { appendTo: 'x', fromStateVar: 'list' }, ['a', 'b', 'c']],
    ['array-element', { fromStateVar: 'list', index: 1, toStateVar: 'x' }, 'b'],
    ['array-element', { fromStateVar: 'list', index: -1, toStateVar: 'x' }, 'c'],
    ['typecast', { fromStateVar: 'list', toStateVar: 'x', toType: 'String' }, '["a","b","c"]'],
    ['typecast', { fromStateVar: 'digits', toStateVar: 'x', toType: 'Integer' }, -3],
    ['typecast', { fromStateVar: 'digits', toStateVar: 'x', toType: 'java.lang.Double' }, -3.7],
    ['typecast', { fromStateVar: 'yes', toStateVar: 'x', toType: 'Boolean' }, true],
    ['http-status-code', { assign: 'x' }, 201],
    ['set-cookie-header', { assign: { x: 'seat' } }, 'b7'],
  ])('%s with %o', async (kind, more, value) => {
    const headers = { 'content-type': 'text/plain', 'set-cookie': ['row=1', 'seat=b7; Path=/'] }
    expect(await extracted(answer(201, 'red 12, Rose 345\n', headers), [extractor(kind, more)], ['x'], given)).toEqual([
      value,
    ])
  })

  test('extractors run in order, even when they set one variable again', async () => {
    const all = [
      json({ x: '/a' }),
      extractor('regexp-replace', { fromStateVar: 'x', var: 'x', pattern: 'o', replacement: '0' }),
      extractor('string', { fromStateVar: 'x', var: 'y' }),
      json({ x: '/b' }, { condition: condition('regex', { var: 'y', matches: 'f00' }) }),
      json({ x: '/gone' }, { condition: condition('regex', { var: 'y', matches: 'foo' }) }),
    ]
    expect(await extracted({ a: 'foo', b: 'bar' }, all, ['x', 'y'])).toEqual(['bar', 'f00'])
  })

  test('one extractor sees the state before it for all its variables', async () => {
    const unset = condition('not', { condition: condition('available', { var: 'x' }) })
    const all = [json({ x: '/a', y: '/b' }, { condition: unset }), json({ y: '/c', z: '/d' }, { fromStateVar: 'y' })]
    expect(await extracted({ a: 1, b: { c: 2, d: 3 } }, all, ['x', 'y', 'z'])).toEqual([1, 2, 3])
  })
})

describe('conditions', () => {
  const given = {
    zero: 0,
    no: false,
    blank: '',
    empty: [],
    bare: {},
    zeros: [0],
    nothing: null,
    nine: '9',
    ten: '10',
    word: 'ab',
  }
  const nonEmpty = (name) => condition('non-empty', { var: name })
  const binary = (left, op, right) => condition('binary', { toCompare: { left, right }, op })
  test.each([
    ...['zero', 'no', 'zeros'].map((name) => [nonEmpty(name), true]),
    ...['blank', 'empty', 'bare', 'nothing'].map((name) => [nonEmpty(name), false]),
    [condition('available', { var: 'blank' }), true],
    [condition('available', { var: 'nothing' }), false],
    [condition('regex', { var: 'ten', matches: 10 }), true],
    [condition('regex', { var: 'word', matches: 'a' }), false],
    [condition('regex', { var: 'word', matches: 'a|ab' }), true],
    [condition('regex', { var: 'nothing', matches: '.*' }), false],
    [binary('nine', '<', 'ten'), true],
    [binary('nine', '>=', 'ten'), false],
    [binary('word', '>', 'ten'), true],
    [binary('ten', '<=', 'ten'), true],
    [binary('nothing', '=', 'nothing'), false],
    [condition('not', { condition: nonEmpty('blank') }), true],
    [condition('and', { conditions: [nonEmpty('word'), nonEmpty('zero')] }), true],
    [condition('not', { condition: condition('and', { conditions: [nonEmpty('word'), nonEmpty('blank')] }) }), true],
  ])('%j is %s', async (test, holds) => {
    const mark = extractor('http-status-code', { assign: 'x', condition: test })
    expect(await extracted({}, [mark], ['x'], given)).toEqual([holds ? 200 : null])
  })
})
