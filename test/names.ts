/** Stands in for `node:dns/promises`, so that a test asks no real name server. */
export const names: Record<string, string[]> = {}

export async function lookup(hostname: string) {
  const addresses = names[hostname]
  if (!addresses) throw Object.assign(new Error(`getaddrinfo ENOTFOUND ${hostname}`), { code: 'ENOTFOUND' })
  return addresses.map((address) => ({ address }))
}
