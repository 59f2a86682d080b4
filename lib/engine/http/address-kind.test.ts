// Only text is judged here: no request is made.
import fc from 'fast-check'
import { expect, test } from 'vitest'
import { hostnameOf, resolve } from './address'
import { kindOf, kindOfName } from './address-kind'

const kindInUrl = (host: string) => kindOf(hostnameOf(new URL(resolve(`http://${host}/`).origin)))

test.each(
  Object.entries({
    forbidden: `169.254.169.254 169.254.0.1 fe80::1 FE80::1%eth0 febf::1 fd00:ec2::254 fd20:ce::254 100.100.100.200
      168.63.129.16 192.0.0.192 ::ffff:169.254.169.254 ::ffff:a9fe:a9fe 64:ff9b::a9fe:a9fe 64:ff9b:1::a9fe:a9fe
      2002:a9fe:a9fe::1 ::a9fe:a9fe 0251.254.169.254 nonsense`,
    private:
      '127.0.0.1 0.0.0.0 10.1.2.3 172.31.255.255 192.168.1.1 100.64.0.1 :: ::1 fd12::1 ::ffff:10.0.0.1 64:ff9b::7f00:1',
    public: '203.0.113.7 172.32.0.1 169.255.0.1 100.128.0.1 2001:db8::1 ::ffff:203.0.113.7 64:ff9b::cb00:7107',
  }),
)('%s addresses', (kind, addresses) => {
  expect(addresses.split(/\s+/).filter((address) => kindOf(address) !== kind)).toEqual([])
})

test.each([
  '2852039166',
  '0xa9fea9fe',
  '0251.0376.0251.0376',
  '169.254.43518',
  '169.254.169.254.',
  '%31%36%39.254.169.254',
])('the spelling %s in a URL is read as the address that it means', (host) =>
  expect(new URL(resolve(`http://${host}/`).origin).hostname).toBe('169.254.169.254'),
)

test('an IPv4 address is of the same kind however it is carried', () => {
  const nearRanges = fc.tuple(fc.constantFrom('169.254', '10.0', '172.16', '203.0', '127.0'), fc.nat(255), fc.nat(255))
  const addresses = fc.oneof(
    fc.ipV4(),
    nearRanges.map((parts) => parts.join('.')),
  )
  const carriers = fc.constantFrom('::ffff:', '::ffff:0:', '64:ff9b::')
  fc.assert(
    fc.property(addresses, carriers, (address, prefix) => kindInUrl(`[${prefix}${address}]`) === kindOf(address)),
    { seed: 1 },
  )
})

test('a name that cannot be looked up is judged by its form', () => {
  const names = ['metadata.google.internal.', 'localhost', 'wiki', 'db.internal', 'api.example.com']
  expect(names.map(kindOfName)).toEqual(['forbidden', 'private', 'private', 'private', 'public'])
})
