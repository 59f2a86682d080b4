export const UNPLACED = -1

/** A node of the tree of all fields seen in a table's records. */
export class Field {
  column = UNPLACED
  /** Kept as one jsonb value, and not flattened. */
  isWhole = false
  children?: Map<string, Field>
  /** The child that followed this one last time. Records mostly keep their order, so this saves a look-up. */
  successor?: Field
  firstChild?: Field
  /** The last object in which it was met, to notice a key that comes twice. */
  visit = 0

  constructor(
    readonly key: string,
    readonly parent?: Field,
  ) {}

  get keys(): string[] {
    return this.parent ? [...this.parent.keys, this.key] : []
  }
}
