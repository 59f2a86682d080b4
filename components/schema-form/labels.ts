const CAPITALS = /\b(url|tls|jwt|jti|json|xml|sql|csv|css|api|ca|id)\b/g
const SPELLED_OUT: Record<string, string> = {
  after: 'After these syncs',
  auth: 'Authentication',
  ca: 'Certificate authority',
  cert: 'Client certificate',
  json: 'JSON body',
  in: 'Send in',
  minVersion: 'Minimum version',
  params: 'Parameters',
  query: 'Query parameters',
  test: 'Test call',
  timezone: 'Time zone',
}

/** `tokenUrl` gives "Token URL", and `client_credentials` "Client credentials". */
export function labelOf(key: string): string {
  const words = key
    .replace(/([a-z])([A-Z])/g, '$1 $2')
    .replace(/[_-]/g, ' ')
    .toLowerCase()
    .replace(CAPITALS, (word) => word.toUpperCase())
  return Object.hasOwn(SPELLED_OUT, key) ? String(SPELLED_OUT[key]) : words.charAt(0).toUpperCase() + words.slice(1)
}

/** What one entry under a label is called: "Query parameters" gives "parameter". */
export function nounOf(label: string): string {
  return /(\w+)s$/.exec(label)?.[1]?.toLowerCase() ?? 'field'
}
