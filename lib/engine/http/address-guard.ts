import { type AddressKind, kindOf, kindOfName } from './address-kind'
import { NetworkFault } from './network-fault'

export interface Destination {
  hostname: string
  /** Whether a response, and not the source file, chose it. */
  steered: boolean
}

/** Decides which addresses one run may connect to, from what it has connected to so far. */
export class AddressGuard {
  private hasMetPublic = false
  private readonly publicHosts = new Set<string>()
  private readonly privateHosts = new Set<string>()

  /** Those of a host's addresses that may be connected to. Throws if there are none. */
  admit(destination: Destination, addresses: string[]): string[] {
    const refusals = addresses.map((address) => this.refusalOf(destination, kindOf(address)))
    if (refusals.every(Boolean)) throw refusals[0]
    if (addresses.every((address) => kindOf(address) === 'public')) this.publicHosts.add(destination.hostname)
    return addresses.filter((_, index) => !refusals[index])
  }

  /** A proxy picks the address itself, so all must pass. With none known, the name is judged. */
  admitThroughProxy(destination: Destination, addresses: string[]): void {
    const kinds = addresses.length > 0 ? addresses.map(kindOf) : [kindOfName(destination.hostname)]
    for (const kind of kinds) this.check(destination, kind)
    for (const kind of kinds) this.note(destination.hostname, kind)
  }

  /** For each request, since a pool may hold a socket from before any public host had answered. */
  admitAgain(destination: Destination): void {
    if (destination.steered && this.privateHosts.has(destination.hostname)) this.check(destination, 'private')
  }

  noteConnected(hostname: string, address: string): void {
    this.note(hostname, kindOf(address))
  }

  private note(hostname: string, kind: AddressKind): void {
    if (kind === 'public') this.hasMetPublic = true
    // A host with addresses of both kinds stays what it first was.
    if (kind !== 'public') this.privateHosts.add(hostname)
    else if (!this.privateHosts.has(hostname)) this.publicHosts.add(hostname)
  }

  private check(destination: Destination, kind: AddressKind): void {
    const refusal = this.refusalOf(destination, kind)
    if (refusal) throw refusal
  }

  private refusalOf({ hostname, steered }: Destination, kind: AddressKind): NetworkFault | undefined {
    const refusal = (message: string, fix: string) => new NetworkFault(message, fix, { stage: 'dns' })
    if (kind === 'public') return undefined
    if (kind === 'forbidden') {
      return refusal(
        `${hostname} is a link-local or cloud metadata address, which Inlet never connects to.`,
        steered ? "A response pointed there: tell the API's owner." : 'Use another address of the API in "url".',
      )
    }
    if (steered && this.hasMetPublic) {
      return refusal(
        `A response pointed to ${hostname}, a private address, in a run that has read from a public host.`,
        'If that host is to be trusted, write it in the source file, as the "url" of a connection.',
      )
    }
    if (this.publicHosts.has(hostname) && !this.privateHosts.has(hostname)) {
      return refusal(
        `${hostname} had a public address earlier in this run, and now has a private one.`,
        'If its DNS record was changed on purpose, run again.',
      )
    }
  }
}
