import { Exact } from '../json/exact'

export type Kind = 'object' | 'array' | 'string' | 'number' | 'boolean' | 'null'

/** One visible line of a response's tree. */
export interface TreeRow {
  /** The JSON Pointer of this very node. */
  pointer: string
  /** The same with `*` for each array index: this node in every element. */
  pattern: string
  label: string
  depth: number
  /** Its place among its siblings, from 0. */
  position: number
  kind: Kind
  value: unknown
  /** How many children it has. */
  size: number
  expanded: boolean
  parent?: TreeRow
}

const OPEN_DEPTH = 4
/** An object with more keys than this is treated as a list. */
const MANY_KEYS = 40

function kindOf(value: unknown): Kind {
  if (value === null) return 'null'
  if (value instanceof Exact) return 'number'
  return Array.isArray(value) ? 'array' : (typeof value as Kind)
}

const escapeKey = (key: string) => key.replaceAll('~', '~0').replaceAll('/', '~1')

/** At first the tree shows one example of everything: objects, and the first element of each array. */
function startsOpen({ parent, depth, position }: TreeRow): boolean {
  if (!parent) return true
  if (depth > OPEN_DEPTH) return false
  return parent.kind === 'array' || parent.size > MANY_KEYS ? position === 0 : true
}

/** The lines in view. `toggled` holds the pointers of the nodes that the user opened or closed. */
export function visibleRows(root: unknown, toggled: ReadonlySet<string>): TreeRow[] {
  const rows: TreeRow[] = []
  function add(value: unknown, label: string, position: number, parent?: TreeRow) {
    const kind = kindOf(value)
    const step = escapeKey(label)
    const keys = kind === 'object' ? Object.keys(value as object) : undefined
    const row: TreeRow = {
      pointer: parent ? `${parent.pointer}/${step}` : '',
      pattern: parent ? `${parent.pattern}/${parent.kind === 'array' ? '*' : step}` : '',
      label,
      depth: parent ? parent.depth + 1 : 0,
      position,
      kind,
      value,
      size: Array.isArray(value) ? value.length : (keys?.length ?? 0),
      expanded: false,
      parent,
    }
    row.expanded = row.size > 0 && startsOpen(row) !== toggled.has(row.pointer)
    rows.push(row)
    if (!row.expanded) return
    for (let index = 0; index < row.size; index++) {
      const key = keys?.[index] ?? String(index)
      add(Reflect.get(value as object, key), key, index, row)
    }
  }
  add(root, 'response', 0)
  return rows
}

/** A value that has no children, as JSON would write it. */
export function leafText({ value }: TreeRow): string {
  return value instanceof Exact ? value.text : JSON.stringify(typeof value === 'string' ? value.slice(0, 500) : value)
}

/** The records path that a click on this row means: an array, or the array that the row is an element of. */
export function recordsPathOf(row: TreeRow): string | undefined {
  const array = row.kind === 'array' ? row : row.parent?.kind === 'array' ? row.parent : undefined
  return array && (array.pattern || '/')
}

/** The path of a single value, such as a cursor or a count. */
export function valuePathOf(row: TreeRow): string | undefined {
  return row.kind === 'array' || row.kind === 'object' ? undefined : row.pointer
}
