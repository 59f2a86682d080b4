// Records that stay in their bytes until something reads them. To any reader one is the object that JSON.parse would give,
// and a loader that knows of `spanOf` copies its bytes instead. Each function gives undefined for text that is not valid,
// or not of its shape, and leaves it to `parseJson` to say why.
import { isUtf8 } from 'node:buffer'
import { parseJson } from './parse'
import { Kind, Scanner, Slot } from './scan'
import { NO_TOKEN, Span, Tape } from './tape'
import { isObject, type Json, type JsonObject } from './value'

const SPAN = Symbol('span')
const NEWLINE = 10
const RETURN = 13
const COMMA = 44

class LazyRecord extends Span {
  private whole?: JsonObject
  private lastKey?: string
  private lastField?: Json

  get parsed(): JsonObject {
    this.whole ??= this.value as JsonObject
    return this.whole
  }

  fieldOf(key: string): Json | undefined {
    if (this.whole) return Object.hasOwn(this.whole, key) ? this.whole[key] : undefined
    if (key !== this.lastKey) {
      const member = this.tape.memberOf(this.token, key)
      this.lastKey = key
      this.lastField = member === NO_TOKEN ? undefined : this.tape.valueAt(member)
    }
    return this.lastField
  }
}

const ownField = (record: LazyRecord, key: string | symbol) =>
  typeof key === 'string' ? record.fieldOf(key) : undefined

const AS_OBJECT: ProxyHandler<LazyRecord> = {
  get(record, key) {
    if (key === SPAN) return record
    const value = ownField(record, key)
    return value === undefined ? Reflect.get(Object.prototype, key) : value
  },
  getOwnPropertyDescriptor(record, key) {
    const value = ownField(record, key)
    return value === undefined ? undefined : { value, enumerable: true, configurable: true }
  },
  has: (record, key) => ownField(record, key) !== undefined || key in Object.prototype,
  ownKeys: (record) => Object.keys(record.parsed),
  getPrototypeOf: () => Object.prototype,
  // A change would not reach the bytes.
  set: () => false,
  defineProperty: () => false,
  deleteProperty: () => false,
}

function lazyOf(value: Json | undefined): LazyRecord | undefined {
  return typeof value === 'object' ? (value as { [SPAN]?: LazyRecord } | null)?.[SPAN] : undefined
}

export const spanOf: (value: Json | undefined) => Span | undefined = lazyOf

/** For a reader that will go through all of a record, which is quicker on an ordinary object. */
export function parsed(value: Json): Json {
  return lazyOf(value)?.parsed ?? value
}

function itemsOf(tape: Tape, first: number, end: number): Json[] {
  const items: Json[] = []
  for (let token = first; token < end; token = tape.after(token)) {
    const isRecord = tape.kindOf(token) === Kind.object
    items.push(isRecord ? (new Proxy(new LazyRecord(tape, token), AS_OBJECT) as unknown as Json) : tape.valueAt(token))
  }
  return items
}

/** `follows` says where the value after one that ends at `end` starts, or gives -1 if they are not properly apart. */
function scan(bytes: Buffer, listDepth: number, follows: (end: number, next: number) => number) {
  if (!isUtf8(bytes)) return undefined
  const scanner = new Scanner(bytes, listDepth)
  try {
    for (let at = scanner.skipSpace(0); ; ) {
      const end = scanner.note(at, 0)
      const next = scanner.skipSpace(end)
      if (next === bytes.length) return { tape: new Tape(bytes, scanner.tokens), count: scanner.count }
      at = follows(end, next)
      if (at < 0) return undefined
      at = scanner.skipSpace(at)
    }
  } catch (error) {
    if (error instanceof SyntaxError) return undefined
    throw error
  }
}

/** A document in which the items of the list under `keys` are lazy. */
export function parseLazily(bytes: Buffer, keys: string[]): Json | undefined {
  const { tape } = scan(bytes, keys.length, () => -1) ?? {}
  if (!tape) return undefined
  let list = 0
  for (const key of keys) {
    list = tape.kindOf(list) === Kind.object ? tape.memberOf(list, key) : NO_TOKEN
    if (list === NO_TOKEN) return undefined
  }
  if (tape.kindOf(list) !== Kind.array) return undefined
  const around = `${bytes.toString('utf8', 0, tape.startOf(list))}0${bytes.toString('utf8', tape.endOf(list))}`
  const withItems = (value: Json, [key, ...rest]: string[]): Json =>
    key === undefined || !isObject(value)
      ? itemsOf(tape, list + Slot.size, tape.after(list))
      : { ...value, [key]: withItems(value[key] as Json, rest) }
  return withItems(parseJson(around), keys)
}

/** Values with commas between them. */
export function parseItemsLazily(bytes: Buffer): Json[] | undefined {
  const scanned = scan(bytes, -1, (_, next) => (bytes[next] === COMMA ? next + 1 : -1))
  return scanned && itemsOf(scanned.tape, 0, scanned.count)
}

/** One value a line. */
export function parseLinesLazily(bytes: Buffer): Json[] | undefined {
  const scanned = scan(bytes, -1, (_, next) => (bytes[next - 1] === NEWLINE ? next : -1))
  if (!scanned) return undefined
  const { tape, count } = scanned
  const hasReturns = bytes.includes(RETURN)
  for (let token = 0; token < count; token = tape.after(token)) {
    const [start, end] = [tape.startOf(token), tape.endOf(token)]
    if (bytes.lastIndexOf(NEWLINE, end - 1) >= start) return undefined
    if (hasReturns && bytes.subarray(start, end).includes(RETURN)) return undefined
  }
  return itemsOf(tape, 0, count)
}
