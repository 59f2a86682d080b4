import { InletError, messageOf } from '../../model/errors'
import type { Stage } from '../reports'
import { LONGEST_HEAD } from './framing'

interface Circumstances {
  /** Whether trying again could help. */
  passing?: boolean
  /** Whether the server may have acted on the request. */
  reached?: boolean
  /** The stage at fault, where that may not be the one under way. */
  stage?: Stage['name']
}

/** A request that got no whole response. */
export class NetworkFault extends InletError {
  readonly passing: boolean
  reached: boolean
  readonly stage?: Stage['name']

  constructor(message: string, fix: string, { passing = false, reached = false, stage }: Circumstances = {}) {
    super({ code: 'network', message, fix })
    this.passing = passing
    this.reached = reached
    this.stage = stage
  }
}

/** Whom a socket leads to, as messages name it, and the setting that holds its address. */
export interface Peer {
  name: string
  setting: string
}

export function explainFault(error: unknown, peer: Peer, reached: boolean): InletError {
  if (error instanceof InletError) return error
  const { name, setting } = peer
  const { code = '', reason = messageOf(error) } = error as { code?: string; reason?: string }
  const lasting = (message: string, fix: string) => new NetworkFault(message, fix, { reached })
  const passing = (message: string, fix: string) => new NetworkFault(message, fix, { reached, passing: true })

  const ofTls = explainTlsFault(code, reason, peer)
  if (ofTls) return new NetworkFault(...ofTls, { reached, stage: 'tls' })
  if (code === 'ENOTFOUND') return lasting(`The address of ${name} was not found.`, `Check the spelling of ${setting}.`)
  if (code === 'EAI_AGAIN') {
    return passing(`The address of ${name} could not be looked up.`, `Check ${setting}, and the DNS of this machine.`)
  }
  if (code === 'ECONNREFUSED') {
    return passing(
      `The connection to ${name} was refused.`,
      `Check the host and port in ${setting}, and that the server is running.`,
    )
  }
  if (/^UND_ERR_(INVALID_ARG|NOT_SUPPORTED|REQ_CONTENT_LENGTH_MISMATCH)$/.test(code)) {
    return lasting(`The request cannot be sent: ${reason}.`, 'Remove or correct that header.')
  }
  if (code === 'UND_ERR_HEADERS_OVERFLOW') {
    return lasting(
      `The headers of the response of ${name} are larger than ${LONGEST_HEAD / 1024} kB.`,
      "Ask for less at a time, or tell the API's owner.",
    )
  }
  if (/^(Z_|ERR__ERROR_|ERR_BROTLI)/.test(code)) {
    return passing(
      `The compressed response of ${name} is cut off or damaged (${reason}).`,
      'If it is so every time, add the header "Accept-Encoding: identity".',
    )
  }
  if (/does not match the HTTP\/1.1 protocol \(Expected HTTP/.test(reason)) {
    return passing(`${name} did not answer in HTTP.`, `Check the port in ${setting}, and whether it needs https://.`)
  }
  return reached
    ? passing(
        `The connection to ${name} broke before the response was whole (${reason}).`,
        'Try again, or raise "retries".',
      )
    : passing(`Could not connect to ${name} (${reason}).`, `Check ${setting}, and any firewall or proxy on the way.`)
}

function explainTlsFault(code: string, reason: string, { name, setting }: Peer): [string, string] | undefined {
  if (/^(UNABLE_TO_(GET|VERIFY)_|(DEPTH_ZERO_)?SELF_SIGNED_|CERT_(UNTRUSTED|SIGNATURE))/.test(code)) {
    return [`The certificate of ${name} is not trusted (${reason}).`, 'If a private authority signed it, set "tls.ca".']
  }
  if (code === 'ERR_TLS_CERT_ALTNAME_INVALID') {
    return [
      `The certificate of ${name} is for another host (${reason}).`,
      `Use a name from the certificate in ${setting}.`,
    ]
  }
  if (/^(CERT_|INVALID_(CA|PURPOSE))/.test(code)) {
    return [
      `The certificate of ${name} is not valid (${reason}).`,
      "Ask its owner to renew it, and check this machine's clock.",
    ]
  }
  if (/WRONG_VERSION_NUMBER|PACKET_LENGTH_TOO_LONG/.test(code)) {
    return [`There is no TLS at ${name}.`, `Check the port, or use http:// in ${setting}.`]
  }
  if (/PROTOCOL_VERSION|UNSUPPORTED_PROTOCOL|LEGACY_RENEGOTIATION|DH_KEY_TOO_SMALL/.test(code)) {
    return [
      `Inlet and ${name} have no TLS version in common (${reason}).`,
      'For an old server, lower "tls.minVersion".',
    ]
  }
  // A record that is damaged on the way is a broken connection, and worth another try.
  if (code.startsWith('ERR_SSL') && !/BAD_RECORD_MAC|UNEXPECTED_EOF/.test(code)) {
    return [
      `The TLS handshake with ${name} failed (${reason}).`,
      'If it wants a client certificate, check "tls.cert" and "tls.key", or "tls.keystore".',
    ]
  }
}
