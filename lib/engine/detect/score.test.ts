import { describe, expect, test } from 'vitest'
import { retuning } from '../../../test/detection/retuning'
import { score } from '../../../test/detection/score'
import { tuning } from '../../../test/detection/tuning'

const RIGHT = { records: 'right', paginate: 'right', key: 'right', incremental: 'right' }

describe.each([
  ['tuning', tuning],
  ['retuning', retuning],
])('the %s set', (_, shapes) => {
  test.each(Object.keys(shapes))('%s', async (name) => {
    const { marks, provedParam, found } = await score(shapes[name])
    console.log(
      'SCORE',
      _,
      name,
      JSON.stringify(marks),
      provedParam,
      found.requests,
      found.paginate.proposal?.summary,
      found.paginate.reason,
    )
    expect(marks).toEqual(RIGHT)
  })
})
