import { join } from 'node:path'
import { expect, test } from 'vitest'
import { emptyFolder } from '../../test/inlet'
import { toProblem } from '../model/errors'
import { DatabaseLost, explainDatabaseError } from '../warehouse/sql'
import { blameDisk } from './backend'

test('a stop is put down to the disk only if that is nearly full', () => {
  const cluster = join(emptyFolder(), 'postgres')
  const unexplained = new Error('PGlite failed to initialize properly')
  expect(blameDisk(cluster, unexplained, 1)).toBe(unexplained)
  const explained = explainDatabaseError(blameDisk(cluster, unexplained, Infinity))
  expect(explained).toBeInstanceOf(DatabaseLost)
  expect(toProblem(explained)).toMatchObject({
    message: expect.stringMatching(/the disk of .* is full \(\d+ MB free\)/),
    fix: expect.stringContaining('Free some space'),
  })
})
