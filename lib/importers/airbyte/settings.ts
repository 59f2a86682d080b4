// A manifest's `config`, as the source's parameters and secrets.
import { fieldOf, isObject, type Json } from '../../json/value'
import { isCredentialName } from '../credential-names'
import { freeName, identifierOf } from '../names'
import { call, constant, type Kind, UNDEFINED, type Value } from './jinja/value'
import { Unsupported } from './refusal'

const KINDS: Record<string, Kind> = { string: 'text', boolean: 'boolean', array: 'list', object: 'object' }

/** One property of the spec, or a name that a template reads although the spec lacks it. */
export interface Setting {
  keys: string[]
  schema: Json | undefined
  isRequired: boolean
}

export class Settings {
  private readonly names = new Map<string, string>()
  readonly params = new Map<string, Setting>()
  readonly secrets = new Map<string, Setting>()
  private readonly root: Setting

  constructor(schema: Json | undefined) {
    this.root = { keys: [], schema, isRequired: true }
  }

  /** `config`. In a credential, a setting that the spec does not describe is a secret. */
  config(isCredential = false): Value {
    return this.group(this.root, (setting) => this.reference(setting, isCredential))
  }

  /** `config` with each setting at its default, for the places where Inlet takes no template. */
  defaults(onRead: (setting: Setting) => void): Value {
    return this.group(this.root, (setting) => {
      const value = defaultOf(setting)
      if (value === undefined && setting.isRequired)
        throw new Unsupported(
          `This depends on the setting "${setting.keys.join('.')}", where Inlet needs a fixed value.`,
        )
      onRead(setting)
      return value === undefined ? UNDEFINED : constant(value)
    })
  }

  at(keys: string[]): Setting {
    return keys.reduce(inside, this.root)
  }

  private group(owner: Setting, read: (setting: Setting) => Value): Value {
    return {
      code: '',
      fields: (key) => {
        const setting = inside(owner, key)
        const isGroup = setting.schema === undefined ? key === 'credentials' : variantsOf(setting.schema).length > 0
        return isGroup ? this.group(setting, read) : read(setting)
      },
    }
  }

  private reference(setting: Setting, isCredential: boolean): Value {
    const { keys, schema, isRequired } = setting
    const id = JSON.stringify(keys)
    const taken = [...this.names.values()].map((name) => name.toLowerCase())
    const name =
      this.names.get(id) ?? freeName(identifierOf(keys.join('_')), (name) => taken.includes(name.toLowerCase()))
    this.names.set(id, name)

    const type = [fieldOf(schema, 'type')].flat().find((each) => each !== 'null')
    const fallback = defaultOf(setting)
    const looksSecret = (type ?? 'string') === 'string' && !fallback && isCredentialName(keys.at(-1) ?? '')
    const isSecret =
      this.secrets.has(name) ||
      (!this.params.has(name) &&
        (fieldOf(schema, 'airbyte_secret') === true || looksSecret || (isCredential && schema === undefined)))
    const root = isSecret ? 'secrets' : 'params'
    this[root].set(name, setting)

    const isNumber = type === 'integer' || type === 'number'
    const kind = isNumber ? (fallback === undefined ? undefined : 'number') : KINDS[String(type)]
    const value: Value = { code: `${root}.${name}`, kind, path: { root, keys: [name] } }
    const gap = isRequired || (fallback !== undefined && !isSecret) || (isSecret && isCredential) ? undefined : 'unset'
    // With no default to show its type, a value from the command line is text.
    if (kind && kind !== 'text' && (fallback === undefined || isSecret)) return { ...call('json', kind, value), gap }
    const choices = fieldOf(schema, 'enum')
    const isSegment = Array.isArray(choices)
      ? !choices.join().includes('/')
      : isNumber || /(id|key|token|version)$/i.test(name)
    return { ...value, gap, isSegment: isSegment && !gap }
  }
}

/** A required setting that can have only one value has that. */
export function defaultOf({ schema, isRequired }: Setting): Json | undefined {
  const choices = fieldOf(schema, 'enum')
  const only = Array.isArray(choices) && choices.length === 1 ? choices[0] : undefined
  const value = fieldOf(schema, 'default') ?? fieldOf(schema, 'const') ?? (isRequired ? only : undefined)
  return value === '' || value === null ? undefined : value
}

function variantsOf(schema: Json | undefined): Json[] {
  const choices = fieldOf(schema, 'oneOf')
  return [schema ?? null, ...(Array.isArray(choices) ? choices : [])].filter((each) =>
    isObject(fieldOf(each, 'properties')),
  )
}

function inside(owner: Setting, key: string): Setting {
  const variants = variantsOf(owner.schema)
  const schemaIn = (variant: Json | undefined) => fieldOf(fieldOf(variant, 'properties'), key)
  const requires = (variant: Json) => [fieldOf(variant, 'required')].flat().includes(key)
  const isRequired = owner.isRequired && variants.every(requires)
  return { keys: [...owner.keys, key], schema: schemaIn(variants.find(schemaIn)), isRequired }
}
