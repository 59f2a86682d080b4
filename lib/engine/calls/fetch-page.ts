import { describeCall, readsRecords } from '../../model/all-calls'
import { placed } from '../../model/errors'
import { ResponseError } from '../decode/response-error'
import { isSuccess } from '../http/message'
import { PositionExpired } from '../incremental/tracker'
import type { Position } from '../paginate/paginator'
import type { Fetched } from '../paginate/walk'
import { batchesOf, inPieces } from './batches'
import { checkForEnvelope } from './envelope'
import type { Frame } from './frame'
import type { CallPlan } from './plan'
import type { RequestPlan } from './request-plan'

interface Asking {
  position: Position
  signal: AbortSignal
  isFirst: boolean
}

/** One page of a call, with its records. */
export async function fetchPage(
  { call, locate, setting }: CallPlan,
  requests: RequestPlan,
  frame: Frame,
  { position, signal, isFirst }: Asking,
): Promise<Fetched> {
  const reply = await requests.send(frame.scope, position, signal, isFirst).catch((error) => {
    const isExpired = error instanceof ResponseError && frame.tracker?.expiredOn.includes(error.status)
    throw isExpired ? new PositionExpired(call, error.status) : error
  })
  if (reply.isIgnored || requests.policy.endStatuses.includes(reply.status)) {
    // A wrong path would otherwise empty the table. A parent, though, may well have nothing below it.
    if (isFirst && !reply.isIgnored && !isSuccess(reply.status) && !frame.parent) {
      const fix = `Check "url" and "path". If this is how the API says that there are no records, add ignore: [${reply.status}].`
      throw reply.failure('status', 'The very first page has a status of "stopOnStatus".', fix)
    }
    return { reply, records: [], nothing: `the API answered ${reply.status}` }
  }
  try {
    if (call.table && call.records === undefined && !call.table.columns)
      checkForEnvelope(reply, call.paginate !== undefined, (message) =>
        setting.context.tally.warn(`${describeCall(call)}: ${message}`),
      )
    const overlap = (call.paginate?.type === 'offset' && call.paginate.overlap) || 0
    return {
      reply,
      ...(readsRecords(call)
        ? inPieces(
            await batchesOf(reply, call.records, 2 * overlap + 1),
            overlap ? undefined : setting.sink?.recordsAtOnce,
          )
        : { records: [] }),
    }
  } catch (error) {
    throw placed(error, locate('records'))
  }
}
