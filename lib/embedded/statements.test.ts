import fc from 'fast-check'
import { expect, test } from 'vitest'
import { effectsOf } from './statements'
import { FrameReader, frame } from './wire'

const kinds = (sql) => effectsOf(sql).map(({ kind }) => kind)

test.each([
  ['/* a /* b */ c */ -- d\nCOPY"t"(a)FROM/**/STDIN;', ['copy-in']],
  ['COPY (SELECT * FROM stdin) TO STDOUT', ['none']],
  ["SELECT E'\\'; copy t from stdin', $a$;$$ copy t from stdin $a$", ['none']],
  ["SELECT date'\\', a$b$; copy t from stdin", ['none', 'copy-in']],
  ['SET LOCAL a = 1; UPDATE t SET a = 1; SET a = 1', ['none', 'none', 'setting']],
  ["SELECT pg_catalog.set_config('search_path', '', false)", ['setting']],
])('%s', (sql, expected) => {
  expect(kinds(sql)).toEqual(expected)
})

test('text inside strings and names is never taken for a statement', () => {
  const text = fc.string({ unit: fc.constantFrom("'", '"', '\\', ';', '--', '/*', '$$', '\n', 'copy t from stdin') })
  const property = fc.property(text, (inner) => {
    const sql = `SELECT '${inner.replaceAll("'", "''")}'; LISTEN "${inner.replaceAll('"', '""')}"`
    expect(effectsOf(sql)).toEqual([{ kind: 'none' }, { kind: 'listen', name: inner }])
  })
  fc.assert(property, { seed: 1 })
})

test('frames come out whole wherever the stream is cut', () => {
  const property = fc.property(fc.array(fc.uint8Array()), fc.integer({ min: 1, max: 40 }), (bodies, step) => {
    const sent = bodies.map((body) => frame('d', Buffer.from(body)))
    const stream = Buffer.concat(sent)
    const reader = new FrameReader()
    const received = []
    for (let offset = 0; offset < stream.length; offset += step) {
      reader.push(stream.subarray(offset, offset + step))
      for (let message = reader.next(1000); message; message = reader.next(1000)) received.push(message)
    }
    expect(received).toEqual(sent)
  })
  fc.assert(property, { seed: 1 })
})
