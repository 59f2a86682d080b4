// The parts of the Postgres wire protocol that the bridge needs.

export const CANCEL_REQUEST = 80877102
export const SSL_REQUEST = 80877103
export const GSS_REQUEST = 80877104
export const PROTOCOL_3_0 = 196608

export function int32(value: number): Buffer {
  const bytes = Buffer.alloc(4)
  bytes.writeInt32BE(value)
  return bytes
}

/** A frame. Strings get their closing zero byte; the frames that open a connection have '' as their type. */
export function frame(type: string, ...fields: (string | Buffer)[]): Buffer {
  const body = Buffer.concat(fields.map((field) => (typeof field === 'string' ? Buffer.from(`${field}\0`) : field)))
  return Buffer.concat([Buffer.from(type), int32(body.length + 4), body])
}

export function typeOf(message: Buffer): string {
  return String.fromCharCode(message[0] ?? 0)
}

export function stringAt(message: Buffer, offset: number): string {
  return message.toString('utf8', offset, message.indexOf(0, offset))
}

/** Ends a connection, with a SQLSTATE and a reason for its client. */
export class Fatal extends Error {
  constructor(
    readonly sqlState: string,
    message: string,
  ) {
    super(message)
  }

  toFrame(): Buffer {
    return frame('E', 'SFATAL', 'VFATAL', `C${this.sqlState}`, `M${this.message}`, '')
  }
}

/** Cuts a stream of bytes into frames, copying each byte a bounded number of times. */
export class FrameReader {
  private chunks: Buffer[] = []
  size = 0

  push(chunk: Buffer): void {
    this.chunks.push(chunk)
    this.size += chunk.length
  }

  /** The next whole frame, if it has arrived. */
  next(maxBytes: number, typed = true): Buffer | undefined {
    const lengthAt = typed ? 1 : 0
    if (this.size < lengthAt + 4) return undefined
    const length = this.atLeast(lengthAt + 4).readInt32BE(lengthAt)
    if (length < (typed ? 4 : 8)) throw new Fatal('08P01', 'invalid message length')
    if (length > maxBytes) throw new Fatal('54000', `message of ${length} bytes is over the limit of ${maxBytes}`)
    const end = lengthAt + length
    if (this.size < end) return undefined
    const first = this.atLeast(end)
    if (first.length === end) this.chunks.shift()
    else this.chunks[0] = first.subarray(end)
    this.size -= end
    return first.subarray(0, end)
  }

  private atLeast(bytes: number): Buffer {
    const [first] = this.chunks
    if (first && first.length >= bytes) return first
    const joined = Buffer.concat(this.chunks)
    this.chunks = [joined]
    return joined
  }
}

/** The values of a DataRow frame, with '' for NULL. */
export function valuesOf(row: Buffer): string[] {
  const values: string[] = []
  for (let offset = 7; offset < row.length; ) {
    const end = offset + 4 + Math.max(0, row.readInt32BE(offset))
    values.push(row.toString('utf8', offset + 4, end))
    offset = end
  }
  return values
}
