import { InletError, messageOf } from '../../model/errors'

/** A request that got no whole response. */
export class NetworkFault extends InletError {
  constructor(
    message: string,
    fix: string,
    /** Whether trying again could help. */
    readonly passing: boolean,
    /** Whether the server may have acted on the request. */
    readonly reached: boolean,
  ) {
    super({ code: 'network', message, fix })
  }
}

const UNTRUSTED = /^(UNABLE_TO_(GET|VERIFY)_|(DEPTH_ZERO_)?SELF_SIGNED_|CERT_(UNTRUSTED|SIGNATURE))/

export function explainFault(error: unknown, host: string, reached: boolean): NetworkFault {
  const { code = '', reason = messageOf(error) } = error as { code?: string; reason?: string }
  const lasting = (message: string, fix: string) => new NetworkFault(message, fix, false, reached)
  const passing = (message: string, fix: string) => new NetworkFault(message, fix, true, reached)

  if (code === 'ENOTFOUND') return lasting(`The host ${host} was not found.`, 'Check the spelling of "url".')
  if (code === 'EAI_AGAIN')
    return passing(`The name ${host} could not be looked up.`, 'Check "url", and the network and DNS of this machine.')
  if (code === 'ECONNREFUSED') {
    return passing(
      `The connection to ${host} was refused.`,
      'Check the host and port in "url", and that the API is running.',
    )
  }
  if (UNTRUSTED.test(code)) {
    return lasting(
      `The certificate of ${host} is not trusted (${reason}).`,
      'If a private authority signed it, set "tls.ca".',
    )
  }
  if (code === 'ERR_TLS_CERT_ALTNAME_INVALID') {
    return lasting(
      `The certificate of ${host} is for another host (${reason}).`,
      'Use a name from the certificate in "url".',
    )
  }
  if (code.includes('CERT_') && !code.startsWith('ERR_SSL')) {
    return lasting(
      `The certificate of ${host} is not valid (${reason}).`,
      "Ask the API's owner to renew it, and check this machine's clock.",
    )
  }
  if (/WRONG_VERSION_NUMBER|PACKET_LENGTH_TOO_LONG/.test(code)) {
    return lasting(`${host} does not speak TLS.`, 'Check the port, or use http:// in "url".')
  }
  if (/PROTOCOL_VERSION|UNSUPPORTED_PROTOCOL/.test(code)) {
    return lasting(`${host} and Inlet have no TLS version in common.`, 'For an old server, lower "tls.minVersion".')
  }
  if (code.startsWith('ERR_SSL')) {
    return lasting(
      `The TLS handshake with ${host} failed (${reason}).`,
      'If it wants a client certificate, check "tls.cert" and "tls.key".',
    )
  }
  if (
    code === 'UND_ERR_INVALID_ARG' ||
    code === 'UND_ERR_NOT_SUPPORTED' ||
    code === 'UND_ERR_REQ_CONTENT_LENGTH_MISMATCH'
  ) {
    return lasting(`The request cannot be sent: ${reason}.`, 'Remove or correct that header.')
  }
  return reached
    ? passing(
        `The connection to ${host} broke before the response was whole (${reason}).`,
        'Try again, or raise "retries".',
      )
    : passing(`Could not connect to ${host} (${reason}).`, 'Check "url", and any firewall or proxy on the way.')
}
