import { headerOf, type ResponseHeaders } from '../http/message'

export function charsetOf(headers: ResponseHeaders): string | undefined {
  return /charset\s*=\s*["']?([\w.:-]+)/i.exec(headerOf(headers, 'content-type') ?? '')?.[1]
}

/** Throws on bytes that the charset does not allow, since replacing them would quietly change the data. */
export function decodeText(bytes: Uint8Array, charset: string): string {
  const decoder = new TextDecoder(charset, { fatal: true })
  // Node's streaming decoder is twice as fast as its one-shot one, which also misreads windows-1252.
  return decoder.decode(bytes, { stream: true }) + decoder.decode()
}
