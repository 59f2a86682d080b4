import { BlockList, isIP } from 'node:net'

export type AddressKind = 'public' | 'private' | 'forbidden'

const FORBIDDEN = [
  '169.254.0.0/16', // Link-local, with the metadata service of most clouds
  'fe80::/10',
  '100.100.100.200/32', // Alibaba
  '168.63.129.16/32', // Azure
  '192.0.0.192/32', // Oracle
  'fd00:c1::a9fe:a9fe/128', // Oracle
  'fd00:ec2::/32', // AWS
  'fd20:ce::254/128', // Google
  'fd00:a9fe:a9fe::1/128', // Akamai
  'fd00:42::42/128', // Scaleway
]

const PRIVATE = [
  '0.0.0.0/8',
  '10.0.0.0/8',
  '100.64.0.0/10',
  '127.0.0.0/8',
  '172.16.0.0/12',
  '192.0.0.0/24',
  '192.168.0.0/16',
  '198.18.0.0/15',
  '224.0.0.0/3',
  '64:ff9b:1::/48',
  'fc00::/7',
  'fec0::/10',
  'ff00::/8',
]

// IPv6 addresses that end in an IPv4 one: compatible, mapped, translated, and the two of NAT64.
const IPV4_CARRIERS = ['::', '::ffff:', '::ffff:0:', '64:ff9b::', '64:ff9b:1::']

function listOfRanges(ranges: string[]): BlockList {
  const list = new BlockList()
  for (const range of ranges) {
    const [start = '', length] = range.split('/')
    const bits = Number(length)
    list.addSubnet(start, bits, familyOf(start))
    if (familyOf(start) === 'ipv6') continue
    for (const prefix of IPV4_CARRIERS) list.addSubnet(prefix + start, 96 + bits, 'ipv6')
    const hex = Buffer.from(start.split('.').map(Number)).toString('hex')
    list.addSubnet(`2002:${hex.slice(0, 4)}:${hex.slice(4)}::`, 16 + bits, 'ipv6') // 6to4
  }
  return list
}

export const familyOf = (address: string) => (address.includes(':') ? 'ipv6' : 'ipv4')

const forbidden = listOfRanges(FORBIDDEN)
const internal = listOfRanges(PRIVATE)

/** What an IP address leads to. Text that is not an address in its usual spelling cannot be judged, and is forbidden. */
export function kindOf(written: string): AddressKind {
  const address = written.replace(/%.*/s, '')
  if (!isIP(address) || forbidden.check(address, familyOf(address))) return 'forbidden'
  return internal.check(address, familyOf(address)) ? 'private' : 'public'
}

/** The best guess for a name that only a proxy can look up. */
export function kindOfName(hostname: string): AddressKind {
  const name = hostname.replace(/\.$/, '')
  if (/^(metadata(\.google\.internal|\.goog|\.tencentyun\.com)?|instance-data(\..*internal)?)$/.test(name)) {
    return 'forbidden'
  }
  return /^[^.]*$|\.(localhost|local|localdomain|internal|lan|corp|home\.arpa)$/.test(name) ? 'private' : 'public'
}
