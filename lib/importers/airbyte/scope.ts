// Reading the templates of a manifest, with the names that Airbyte gives them in each place.
import { textOf } from '../../json/stringify'
import type { Json } from '../../json/value'
import type { Credentials } from '../credentials'
import type { Finding } from '../importer'
import { listOfValues, objectOfValues } from './jinja/access'
import { type Translation, translate } from './jinja/translate'
import { constant, isConstant, namespace, UNDEFINED, type Value } from './jinja/value'
import { conditionOf } from './jinja/write'
import type { Part } from './part'
import { Unsupported } from './refusal'
import type { Settings } from './settings'

export interface Shared {
  settings: Settings
  credentials: Credentials
  findings: Finding[]
}

export class Scope {
  constructor(
    readonly shared: Shared,
    private readonly names: Record<string, Value> = {},
  ) {}

  with(names: Record<string, Value>): Scope {
    return new Scope(this.shared, { ...this.names, ...names })
  }

  translation(part: Part): Translation {
    if (part.isMap) {
      const entries = part.entries.map(([key, field]): [Value, Value] => [constant(key), this.value(field)])
      return { value: objectOfValues(entries), needs: [] }
    }
    if (Array.isArray(part.value)) return { value: listOfValues(part.items.map((item) => this.value(item))), needs: [] }
    return typeof part.value === 'string' ? this.read(part.value, part) : { value: constant(part.value), needs: [] }
  }

  value(part: Part): Value {
    return this.translation(part).value
  }

  /** Text that stands in a part, such as one of its keys. */
  read(text: string, part: Part): Translation {
    return at(part, () => translate(text, (name) => this.lookUp(name, part)))
  }

  condition(part: Part): Value {
    return at(part, () => conditionOf(this.translation(part)))
  }

  /** For a place where Inlet takes no template. A setting is taken at its default, and the user is told. */
  fixed(part: Part, text?: string): Json {
    const config = this.shared.settings.defaults(({ keys }) =>
      this.warn(
        part,
        `Here the setting "${keys.join('.')}" is fixed at its default.`,
        'To change it, edit the source.',
      ),
    )
    const scope = this.with({ config })
    const value = text === undefined ? scope.value(part) : scope.read(text, part).value
    return isConstant(value)
      ? value.constant
      : part.refuse('Inlet needs a fixed value here, and this template is not one.')
  }

  text(part: Part, text?: string): string {
    return textOf(this.fixed(part, text) ?? '')
  }

  warn(part: Part, message: string, fix?: string): void {
    this.shared.findings.push({ kind: 'warning', message, fix, place: part.place })
  }

  private lookUp(name: string, part: Part): Value | undefined {
    const key = name === 'stream_partition' || name === 'stream_interval' ? 'stream_slice' : name
    if (Object.hasOwn(this.names, key)) return this.names[key]
    if (key === 'config') return this.shared.settings.config()
    // With no state of its own to read, a template asks for what it would on a first run.
    if (key === 'stream_state' || key === 'stream_slice') return namespace({})
    if (key !== 'parameters') return undefined
    return {
      code: '',
      fields: (each) => {
        const parameter = part.parameter(each)
        return parameter ? this.value(parameter) : UNDEFINED
      },
    }
  }
}

/** Gives a refusal that has no line of its own that of a part. */
export function at<T>(part: Part, work: () => T): T {
  try {
    return work()
  } catch (error) {
    if (error instanceof Unsupported) error.place ??= part.place
    throw error
  }
}
