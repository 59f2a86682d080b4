import type { ColumnType } from '../model/schema/table'

const COSTLY = new Set<ColumnType | null>(['timestamptz', 'timestamp', 'date'])
// With these, a row of 300 columns still fits in a page.
const MOST_TWINS = 24

export type Definitions = [name: string, type: string][]

/** As plain data, for a checkpoint. */
export interface ColumnsState {
  /** The type of each column when rows were last written. */
  types: (ColumnType | null)[]
  /** For a column that turned to jsonb: the last row that was written as bare text, and the type to read that as. */
  bare: [index: number, { until: number; type: string }][]
  twins?: number[]
}

/**
 * The columns of a stage. Each is text, as the API spelled it, so a late value of another type costs nothing and loses
 * nothing. A time, which is costly to cast, also has a typed twin for as long as its type holds: Postgres then does that work while
 * pages are still being fetched, and not when publishing.
 */
export class StageColumns {
  types: ColumnsState['types'] = []
  twins: number[] = []
  private bare = new Map<number, { until: number; type: string }>()

  constructor(private readonly allowsTwins: boolean) {}

  differFrom(types: ColumnsState['types']): boolean {
    return types.length !== this.types.length || types.some((type, index) => type !== this.types[index])
  }

  /** `rows` have been written under the earlier types. */
  change(types: ColumnsState['types'], rows: number): void {
    this.twins = this.twins.filter((index) => types[index] === this.types[index])
    for (const [index, type] of types.entries()) {
      const earlier = this.types[index] ?? null
      if (earlier === null && COSTLY.has(type) && this.allowsTwins && this.twins.length < MOST_TWINS)
        this.twins.push(index)
      if (type === 'jsonb' && earlier !== null && earlier !== 'jsonb')
        this.bare.set(index, { until: rows, type: /date|time/.test(earlier) ? 'text' : earlier })
    }
    this.types = types
  }

  /** In the order in which a row gives them. */
  get definitions(): Definitions {
    return [
      ['seq', 'bigint'],
      ...this.types.map((_, index): [string, string] => [`c${index}`, 'text']),
      ...this.twins.map((index): [string, string] => [`c${index}_${this.types[index]}`, `${this.types[index]}`]),
    ]
  }

  /** The SQL for a column's value in the staged row `s`. */
  valueOf(index: number, type: string): string {
    if (this.twins.includes(index) && type === this.types[index]) return `s.c${index}_${type}`
    const bare = this.bare.get(index)
    if (bare)
      return `CASE WHEN s.seq <= ${bare.until} THEN to_jsonb(s.c${index}::${bare.type}) ELSE s.c${index}::jsonb END`
    // A cast to varchar(n) would cut a long value short, where an assignment refuses it.
    return `s.c${index}::${type.replace(/^character.*/, 'text')}`
  }

  stateAt(rows: number): ColumnsState {
    const bare = [...this.bare].map(([index, { until, type }]): ColumnsState['bare'][number] => [
      index,
      { until: Math.min(until, rows), type },
    ])
    return { types: this.types, bare, twins: this.twins }
  }

  restore({ types, bare, twins = [] }: ColumnsState): void {
    Object.assign(this, { types, twins, bare: new Map(bare) })
  }
}
