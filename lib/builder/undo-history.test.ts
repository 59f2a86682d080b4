import { expect, test } from 'vitest'
import { UndoHistory } from './undo-history'

test('typing in one place is one step until it pauses, and a new edit ends redo', () => {
  const history = new UndoHistory()
  history.record('', 'path', 0)
  history.record('a', 'path', 100)
  history.record('ab', 'path', 5000)
  history.record('abc', 'name', 5001)
  expect([history.undo('abc!'), history.undo('abc'), history.undo('ab'), history.undo('')]).toEqual([
    'abc',
    'ab',
    '',
    undefined,
  ])
  expect(history.redo('')).toBe('ab')
  history.record('ab', 'name', 5002)
  expect([history.canRedo, history.undo('abx')]).toEqual([false, 'ab'])
})
