import { expect, test } from 'vitest'
import { sendSince, sinceParamOf } from './since-param'

const incremental = { field: '/meta/updatedAt' }

test('a parameter that the request has is offered, and its value starts the first run', () => {
  const call = { incremental, query: { start: '0' }, json: { before: '2025-01-01', changedAfter: '2024-01-01' } }
  expect(sinceParamOf(call)).toBe('changedAfter')
  expect(sendSince(call, 'changedAfter')).toEqual([
    { path: ['json', 'changedAfter'], value: '{{ since }}' },
    { path: ['incremental', 'initial'], value: '2024-01-01' },
  ])
})

test('otherwise the name is guessed from the field, unless the position is sent already', () => {
  expect(sinceParamOf({ incremental })).toBe('updated_since')
  expect(sinceParamOf({ incremental, json: { filter: ['at > {{ since }}'] } })).toBeUndefined()
})
