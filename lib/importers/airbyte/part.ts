// A manifest as Airbyte reads it: with `$ref` followed and `$parameters` handed down, and each part knowing its line.
// It is resolved only as far as it is read, so the schemas, which are most of a manifest, cost nothing.
import { textOf } from '../../json/stringify'
import { fieldOf, isObject, type Json } from '../../json/value'
import type { KeyPath, Place } from '../../model/errors'
import type { Locate } from '../../model/source-file'
import { Unreadable, Unsupported } from './refusal'

const MOST_READS = 2_000_000
const DEEPEST = 100

interface Written {
  value: Json
  path: KeyPath
}

type Fields = ReadonlyMap<string, Written>

class Manifest {
  private reads = 0

  constructor(
    readonly value: Json,
    readonly locate: Locate,
  ) {}

  /** References and aliases can make a short file stand for an endless one. */
  spend(reads: number, depth: number, path: KeyPath): void {
    this.reads += reads
    if (this.reads <= MOST_READS && depth <= DEEPEST) return
    const message =
      depth > DEEPEST
        ? `This part contains itself, or is nested more than ${DEEPEST} deep.`
        : 'With its references and aliases written out, this manifest is too large.'
    throw new Unreadable(message, 'Check its "$ref"s and aliases for a cycle.', this.locate(...path))
  }

  resolve(written: Written, depth = 0): Written & { fields?: Fields } {
    const { value, path } = written
    this.spend(isObject(value) ? Object.keys(value).length + 1 : 1, depth, path)
    if (typeof value === 'string' && value.startsWith('#/')) return this.resolve(this.find(value, path), depth + 1)
    if (!isObject(value)) return written
    const { $ref, ...own } = value
    if (typeof $ref === 'string' && !$ref.startsWith('#/')) {
      const message = `The reference ${$ref} leads out of the file, and is not followed.`
      throw new Unreadable(message, 'Copy what it names into the manifest.', this.locate(...path, '$ref'))
    }
    const base = $ref == null ? undefined : this.resolve({ value: $ref, path: [...path, '$ref'] }, depth + 1)
    if (base && !base.fields) return base
    const fields = new Map(base?.fields)
    for (const [key, field] of Object.entries(own)) fields.set(key, { value: field, path: [...path, key] })
    return { value, path: base && Object.keys(own).length === 0 ? base.path : path, fields }
  }

  /** A key may itself hold slashes. */
  find(reference: string, from: KeyPath): Written {
    let found: Written = { value: this.value, path: [] }
    for (let rest = reference.slice(2); rest !== ''; ) {
      const key = fieldOf(found.value, rest) === undefined ? (rest.split('/', 1)[0] as string) : rest
      const value = Array.isArray(found.value) ? found.value[Number(key)] : fieldOf(found.value, key)
      if (value === undefined)
        throw new Unreadable(`There is nothing at ${reference}.`, 'Correct the reference.', this.locate(...from))
      found = { value, path: [...found.path, key] }
      rest = rest.slice(key.length + 1)
    }
    return found
  }
}

export class Part {
  readonly value: Json
  private readonly path: KeyPath
  private readonly fields?: Fields
  private readonly parameters: Fields

  static root(value: Json, locate: Locate): Part {
    return new Part(new Manifest(value, locate), { value, path: [] }, new Map(), 0)
  }

  private constructor(
    private readonly manifest: Manifest,
    written: Written,
    inherited: Fields,
    private readonly depth: number,
  ) {
    const { value, path, fields } = manifest.resolve(written)
    const own = fields?.get('$parameters')
    manifest.spend(inherited.size, depth, path)
    this.value = value
    this.path = path
    this.fields = fields
    this.parameters = own ? new Map([...inherited, ...(manifest.resolve(own).fields ?? [])]) : inherited
  }

  get place(): Place {
    return this.manifest.locate(...this.path)
  }

  get isMap(): boolean {
    return this.fields !== undefined
  }

  get text(): string {
    if (this.isMap || Array.isArray(this.value)) this.refuse(`"${this.path.at(-1)}" should be a single value.`)
    return textOf(this.value)
  }

  /** The elements of a list. Anything else is a list of one. */
  get items(): Part[] {
    if (!Array.isArray(this.value)) return [this]
    return this.value.map((value, index) => this.child({ value, path: [...this.path, index] }))
  }

  /** What is written in a plain map, such as the headers. Parameters fill in only the fields of components. */
  get entries(): [string, Part][] {
    if (!this.fields) this.refuse(`"${this.path.at(-1)}" should be a map.`)
    return [...this.fields].map(([key, written]) => [key, this.child(written, key === '$parameters' ? key : '')])
  }

  /** A field of a component, or else the parameter of that name. Null is no value. */
  get(key: string): Part | undefined {
    const own = this.fields?.get(key)
    const written = isBlank(own?.value) && this.fields ? (this.parameters.get(key) ?? own) : own
    return written?.value == null || written.value === '' ? undefined : this.child(written, written === own ? '' : key)
  }

  /** A field as plain data. For JSON schemas, whose own references may lead anywhere and are not followed. */
  written(key: string): Json | undefined {
    const own = this.fields?.get(key)
    const reference = typeof own?.value === 'string' ? own.value : fieldOf(own?.value, '$ref')
    const isLocal = own && typeof reference === 'string' && reference.startsWith('#/')
    return isLocal ? this.manifest.find(reference, own.path).value : own?.value
  }

  need(key: string): Part {
    return this.get(key) ?? this.refuse(`"${key}" is missing.`)
  }

  list(key: string): Part[] {
    return this.get(key)?.items ?? []
  }

  flag(key: string): boolean {
    return /^(true|yes|on)$/i.test(this.get(key)?.text ?? '')
  }

  parameter(name: string): Part | undefined {
    const written = this.parameters.get(name)
    return written && this.child(written, name)
  }

  /** `usual` is the type of a component that names none. */
  type(usual = ''): string {
    return this.get('type')?.text ?? (this.fields?.has('class_name') ? 'Custom' : usual)
  }

  /** This component, if it is of the one type that is known for its place. */
  only(type: string): Part {
    return this.type(type) === type ? this : this.refuseType()
  }

  refuse(message: string): never {
    throw new Unsupported(message, this.place)
  }

  refuseType(): never {
    const code = this.get('class_name')?.text
    const type = this.type() || 'A component with no type'
    return this.refuse(code ? `${type} ${code} is Python code.` : `${type} has no equal in Inlet.`)
  }

  /** Equal for parts that say the same, wherever they are written. */
  fingerprint(ignored: readonly string[] = []): string {
    if (Array.isArray(this.value)) return `[${this.items.map((item) => item.fingerprint(ignored))}]`
    if (!this.fields) {
      const text = textOf(this.value)
      this.manifest.spend(text.length >> 4, 0, this.path)
      return JSON.stringify(text)
    }
    const fields = this.entries.filter(([key]) => !ignored.includes(key))
    return `{${fields.map(([key, field]) => `${key}:${field.fingerprint(ignored)}`).sort()}}`
  }

  /** A parameter is not handed down into itself. */
  private child(written: Written, key = ''): Part {
    const { manifest, parameters, depth } = this
    const handed = parameters.has(key) ? new Map([...parameters].filter(([name]) => name !== key)) : parameters
    return new Part(manifest, written, key === '$parameters' ? new Map() : handed, depth + 1)
  }
}

function isBlank(value: Json | undefined): boolean {
  return !value || ((Array.isArray(value) || isObject(value)) && Object.keys(value).length === 0)
}
