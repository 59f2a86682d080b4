/** The path that a column needs for a node of a sample's tree, or undefined if the node is not in the records. */
export function pathInRecord(recordsPath: string, nodePath: string): string | undefined {
  if (recordsPath === '/' || recordsPath === '') return nodePath
  if (!nodePath.startsWith(recordsPath)) return undefined
  const rest = nodePath.slice(recordsPath.length)
  return rest === '' ? '.' : /^(?:\/| (?=>)|(?=@))(.+)$/s.exec(rest)?.[1]
}
