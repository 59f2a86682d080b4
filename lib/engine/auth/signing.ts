import { type HttpRequest, type HttpResponse, isSuccess } from '../http/message'
import type { Masker } from '../masker'
import type { Auth } from './auth'

export interface Signed {
  request: HttpRequest
  /** The part that would let someone else send the request again. */
  signature: string
}

// Successes are counted apart, so that an API that echoes on every page leaves room for the error that ends the run.
const MOST_ECHOES = 200
const SEARCHED_BYTES = 50_000

/**
 * An auth that signs each attempt. Masking every signature would slow a long run down, so none is given a way out:
 * the response names the request as it was before signing, and only a signature that the API echoes is masked.
 */
export function signing(masker: Masker, sign: (request: HttpRequest) => Signed | Promise<Signed>): Auth {
  const echoes = { successes: 0, failures: 0 }
  return {
    async send(unsigned, send) {
      const { request, signature } = await sign(unsigned)
      const response = await send(request)
      const kind = isSuccess(response.status) ? 'successes' : 'failures'
      if (echoes[kind] < MOST_ECHOES && isEchoed(signature, response)) {
        echoes[kind]++
        masker.add(signature)
      }
      return { ...response, request: unsigned }
    },
  }
}

function isEchoed(signature: string, { headers, body }: HttpResponse): boolean {
  // Letters and digits are spelled alike in URLs, JSON and HTML.
  const plain = signature.split(/[^a-z\d]/i).reduce((longest, run) => (run.length > longest.length ? run : longest))
  return (
    body.read(0, Math.min(body.size, SEARCHED_BYTES)).includes(plain) || Object.values(headers).join().includes(plain)
  )
}
