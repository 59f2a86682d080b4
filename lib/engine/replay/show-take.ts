import type { Call } from '../../model/schema/call'
import { readingOf } from '../calls/reading'
import { Reply } from '../decode/reply'
import { hrefOf } from '../http/address'
import { Body } from '../http/body'
import { Masker } from '../masker'
import type { Sample } from '../reports'
import { showReply } from '../show-reply'
import type { Recording } from './recording'
import { showHeaders } from './show-request'

export interface FirstResponse extends Sample {
  /** The name of the uploaded file, if the response is one. */
  sample?: string
  /** How the call reads CSV. */
  csv?: Call['csv']
}

/** A recorded response, read as the call reads it. */
export async function showTake(recording: Recording, id: string, call: Call): Promise<FirstResponse | undefined> {
  const take = [...recording.takes.values()].find((take) => take.id === id)
  if (!take?.answer) return undefined
  const { request, status, headers, bytes, size } = take.answer
  const masker = new Masker()
  for (const secret of recording.secrets) masker.add(secret)
  const body = new Body(bytes)
  try {
    const shown = showReply(
      await Reply.open({ request, status, headers, body }, masker, readingOf({ records: '', ...call })),
    )
    const masked = masker.maskAll({
      ...shown,
      truncated: shown.truncated || bytes.length < size,
      method: request.method,
      url: take.sample ?? hrefOf(request.address),
      status,
      headers: showHeaders(headers, masker),
      milliseconds: take.wires.at(-1)?.milliseconds ?? 0,
      sample: take.sample,
    })
    return { ...masked, csv: call.csv }
  } finally {
    body.discard()
  }
}
