import { expect, test } from 'vitest'
import { smallPageOf } from './page-size'

test.each([
  [{ query: { q: 1, limit: '3' } }, [{ path: ['query', 'limit'], value: '100' }]],
  [{ query: { 'page[size]': 25n } }, [{ path: ['query', 'page[size]'], value: 100 }]],
  [
    { json: { variables: { first: 2 } }, paginate: { type: 'cursor', size: 2 } },
    [
      { path: ['json', 'variables', 'first'], value: 100 },
      { path: ['paginate', 'size'], value: 100 },
    ],
  ],
  [{ query: { limit: 50 } }, undefined],
  [{ query: { limit: 0 } }, undefined],
  [{ query: { limit: '{{ params.n }}' } }, undefined],
  [{ query: { size: 9, max_price: 3, credit_limit: 5 } }, undefined],
])('%o is raised by %j', (call, edits) => expect(smallPageOf(call)?.edits).toEqual(edits))
