import { textOf } from '../../json/stringify'
import { fieldOf, isObject, type Json } from '../../json/value'
import { columnNameOf } from '../shape/column-name'

const MOST_REMEMBERED = 1_000_000

/**
 * Notices a record that is on two pages of one walk, however far apart. A record that changes during a walk in order of
 * change goes to the end, and pulls another one back onto a page that has been read.
 */
export class Sightings {
  private readonly pageOf = new Map<string | number, number>()
  private fields?: string[]
  private isRepeated = false
  /** A feed that lists a record once for each change has them twice on one page too, and there they prove nothing. */
  private idsTell = true

  constructor(private readonly key: string[] = []) {}

  get hasMoved(): boolean {
    return this.isRepeated && this.idsTell
  }

  note(records: Json[], page: number): void {
    for (const record of this.idsTell ? records : []) {
      const id = this.idOf(record)
      if (id === undefined) continue
      const earlier = this.pageOf.get(id)
      if (earlier === page) this.idsTell = false
      else if (earlier !== undefined) this.isRepeated = true
      if (earlier !== undefined || this.pageOf.size < MOST_REMEMBERED) this.pageOf.set(id, page)
    }
  }

  private idOf(record: Json): string | number | undefined {
    if (!isObject(record)) return undefined
    this.fields ??= this.keyFieldsIn(Object.keys(record))
    const values = this.fields.map((field) => fieldOf(record, field) ?? null)
    if (values.includes(null)) return undefined
    return values.length === 1 && typeof values[0] === 'number' ? values[0] : values.map(textOf).join('\0')
  }

  private keyFieldsIn(fields: string[]): string[] {
    const names = this.key.filter((name) => !name.startsWith('_parent_'))
    const found = names.flatMap((name) => fields.find((field) => [field, columnNameOf([field])].includes(name)) ?? [])
    return found.length > 0 && found.length === names.length ? found : ['id']
  }
}
