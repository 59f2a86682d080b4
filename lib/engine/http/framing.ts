// Two rules of HTTP that undici does not keep, and has no option for. Both are kept on the socket that it reads.
import type { Socket } from 'node:net'

export const LONGEST_HEAD = 256 * 1024

const VERSION = 'HTTP/1.'
const INTERIM = /^HTTP\/1\.\d 1/
const FRAMED = /^(content-length|transfer-encoding):/im

/**
 * Drops interim responses, since undici hangs up on a 100 (RFC 9110, section 15.2). And a reset no longer passes for the
 * end of a body that has no length, which would load part of a file as the whole (RFC 9112, section 8).
 */
export function withStrictFraming(socket: Socket): Socket {
  const { read, write } = socket
  /** What has come since the last request, until that holds the head of a final response. */
  let held: Buffer | undefined
  let isFramed = true

  socket.write = (...args: unknown[]) => {
    held ??= Buffer.alloc(0)
    return Reflect.apply(write, socket, args)
  }

  socket.read = (size) => {
    const chunk: Buffer | null = read.call(socket, size)
    if (!held || !chunk) return chunk
    held = held.length > 0 ? Buffer.concat([held, chunk]) : chunk
    let head = headOf(held)
    for (; head !== undefined && INTERIM.test(head); head = headOf(held)) held = held.subarray(head.length)
    if (head === undefined) return null
    isFramed = FRAMED.test(head)
    const response = held
    held = undefined
    return response
  }

  return socket.prependListener('error', (error: NodeJS.ErrnoException) => {
    if (error.code === 'ECONNRESET' && !isFramed) error.code = 'ECONNABORTED'
  })
}

/** Undefined until it is whole. Empty if these bytes are no head, which is for undici to report. */
function headOf(bytes: Buffer): string | undefined {
  const text = bytes.toString('latin1')
  if (!VERSION.startsWith(text.slice(0, VERSION.length))) return ''
  const end = /\n\r?\n/.exec(text)
  if (end) return text.slice(0, end.index + end[0].length)
  return text.length > LONGEST_HEAD ? '' : undefined
}
