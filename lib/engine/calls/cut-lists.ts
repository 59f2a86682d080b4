// Lists inside records that the API has cut short, such as Stripe's `lines` or a nested GraphQL connection.
import { fieldOf, isObject, type Json } from '../../json/value'
import { describeCall } from '../../model/all-calls'
import { InletError } from '../../model/errors'
import type { Call } from '../../model/schema/call'
import { parsePath, pointerOf } from '../../model/syntax/path'

const FLAGS = [['has_more'], ['hasMore'], ['pageInfo', 'hasNextPage']]
/** Looking through a record parses all of it, so only the first few say where such lists are. */
const RECORDS_SEARCHED = 20
const DEEPEST = 4
const FIX = 'Ask for more of it, or fetch it with a child call, which is paged.'

const at = (value: Json | undefined, keys: string[]) => keys.reduce<Json | undefined>(fieldOf, value)
const asPointer = (path: string) => pointerOf((parsePath(path).steps ?? []).map(String))

/** Watches one call's records. A child table that would lack rows fails the run, and a column gets a warning. */
export class CutLists {
  private readonly flags = new Map<string, string[]>()
  private searched = 0

  constructor(
    private readonly call: Call,
    private readonly warn: (message: string) => void,
  ) {}

  check(records: Json[]): void {
    for (const record of records.slice(0, RECORDS_SEARCHED - this.searched)) {
      this.searched++
      this.search(record, [])
    }
    for (const [list, flag] of this.flags) {
      if (records.some((record) => at(record, flag) === true)) this.report(list, pointerOf(flag))
    }
  }

  private search(value: Json | undefined, keys: string[]): void {
    if (!isObject(value) || keys.length > DEEPEST) return
    const flag = keys.length > 0 && FLAGS.find((each) => typeof at(value, each) === 'boolean')
    if (flag && Object.values(value).some(Array.isArray)) this.flags.set(pointerOf(keys), [...keys, ...flag])
    for (const key in value) this.search(value[key], [...keys, key])
  }

  private report(list: string, flag: string): void {
    const { table, calls } = this.call
    const said = `A record holds only a part of its list at ${list} (${flag} is true).`
    const child = Object.entries(table?.children ?? {}).find(([, path]) => asPointer(path).startsWith(`${list}/`))
    if (child)
      throw new InletError({ code: 'paging', message: `${said} The table "${child[0]}" would lack rows.`, fix: FIX })
    const isHandled = calls !== undefined || table?.drop?.map(asPointer).includes(list)
    if (!isHandled) this.warn(`${describeCall(this.call)}: ${said} ${FIX}`)
  }
}
