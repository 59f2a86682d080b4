import { expect, test } from 'vitest'
import { movesOf } from './samples'

const [a, b] = [{ path: '/a' }, { path: '/b' }]
const of = (calls, name = 's') => ({ syncs: { [name]: { calls } } })

test.each([
  ['an edit', of([{ path: '/c' }, b]), undefined],
  ['a new child', of([{ ...a, calls: [b] }]), undefined],
  ['a copy', of([a, a, b]), undefined],
  ['a swap', of([b, a]), { sync: 's', call: 'calls.1' }],
  ['nesting', of([{ ...b, calls: [a] }]), { sync: 's', call: 'calls.0.calls.0' }],
  ['a new name', of([a, b], 't'), { sync: 't', call: 'calls.0' }],
])('a sample stays with its call through %s', (_, after, place) => {
  const moves = movesOf([{ id: 'x', sync: 's', call: 'calls.0' }], of([a, b]), after)
  expect(moves).toEqual(place ? [{ id: 'x', ...place }] : [])
})
