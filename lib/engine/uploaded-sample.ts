import { toProblem } from '../model/errors'
import type { Call } from '../model/schema/call'
import { readingOf } from './calls/reading'
import { Reply } from './decode/reply'
import { Body } from './http/body'
import { Masker } from './masker'
import type { Sample } from './reports'
import { showReply } from './show-reply'

/** A response that the user saved earlier. */
export interface Upload {
  bytes: Buffer
  contentType?: string
  fileName?: string
  headers?: Record<string, string>
}

/** The reply that a call would have, had the API answered with this file. Discard its body when done with it. */
export function replyOfUpload(
  { bytes, contentType, fileName = 'sample', headers }: Upload,
  call: Call = {},
): Promise<Reply> {
  const address = { origin: 'file://', path: `/${fileName}`, query: '' }
  const response = {
    request: { method: 'GET', address, headers: {} },
    status: 200,
    headers: { ...headers, ...(contentType && { 'content-type': contentType }) },
    body: new Body(bytes),
  }
  return Reply.open(response, new Masker(), readingOf({ records: '', ...call }))
}

export async function sampleOfUpload(upload: Upload, call?: Call): Promise<Sample> {
  const reply = await replyOfUpload(upload, call)
  try {
    const { unreadable } = reply
    const facts = { method: 'GET', url: upload.fileName ?? '', status: 200, headers: [], milliseconds: 0 }
    return { ...facts, ...showReply(reply), problem: unreadable && toProblem(unreadable) }
  } finally {
    reply.response.body.discard()
  }
}
