import { ResponseError } from '../decode/response-error'
import { NetworkFault } from '../http/network-fault'

export function isPassingStatus(status: number): boolean {
  return status === 408 || status === 429 || status >= 500
}

/** Whether the same request may well succeed later. */
export function isPassing(error: unknown): boolean {
  if (error instanceof NetworkFault) return error.passing
  return error instanceof ResponseError && (isPassingStatus(error.status) || error.code === 'unreadable')
}
