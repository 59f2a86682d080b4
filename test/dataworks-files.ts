// DataWorks files for tests.

/** Stands for the address of the test's server. */
export const API = 'https://api.example.com'

export function job(reader = {}, writer: object | null = {}, rest = {}) {
  const column = [
    { type: 'long', name: 'id' },
    { type: 'string', name: 'name' },
  ]
  const read = { url: `${API}/items`, method: 'get', dataMode: 'multiData', dataPath: 'data', column, ...reader }
  const written = { table: 'items', column: ['id', 'label'], truncate: true, ...writer }
  const steps = [
    { stepType: 'restapi', category: 'reader', parameter: read },
    ...(writer ? [{ stepType: 'odps', category: 'writer', parameter: written }] : []),
  ]
  return { type: 'job', version: '2.0', steps, ...rest }
}

export function node(name: string, content: unknown, assignments = {}, more = {}, command = 'DI') {
  const parameters = Object.entries(assignments).map(([name, value]) => ({ name, value }))
  const script = { runtime: { command }, content: content ? JSON.stringify(content) : '', parameters }
  return { id: name, name, script, ...more }
}

export const spec = (nodes: object[], more = {}) => ({ version: '2.0.0', kind: 'Node', spec: { nodes, ...more } })
