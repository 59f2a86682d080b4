const HOST_NOISE = new Set(['api', 'www', 'app', 'rest', 'co', 'com', 'org', 'gov', 'ac'])

/** Makes text fit to name a schema, a table or a secret. */
export function toName(text: string, fallback: string): string {
  const name = text
    .toLowerCase()
    .replace(/[^a-z0-9]+/g, '_')
    .replace(/^[\d_]+|_$/g, '')
  return name.slice(0, 48) || fallback
}

export function unusedName(name: string, taken: readonly string[]): string {
  let candidate = name
  for (let n = 2; taken.includes(candidate); n++) candidate = `${name}_${n}`
  return candidate
}

/** The last word of a path that is not an id: `/users/42/line-items.json` gives `line_items`. */
export function nameOfPath(path: string): string {
  const resource = path.split('/').findLast((segment) => /^[a-z]/i.test(segment)) ?? ''
  return toName(resource.replace(/\.\w+$/, ''), 'records')
}

export function nameOfHost(host: string): string {
  if (/^[\d.]+$|^\[|^localhost$/.test(host)) return 'local'
  const labels = host.split('.')
  const telling = labels.slice(0, Math.max(1, labels.length - 1)).findLast((label) => !HOST_NOISE.has(label))
  return toName(telling ?? '', 'source')
}
