// An RSD file in the making, with what could not be put into it.
import { isNumeric } from '../../../json/exact'
import { textOf } from '../../../json/stringify'
import type { JsonObject } from '../../../json/value'
import type { KeyPath, Problem } from '../../../model/errors'
import type { Locate } from '../../../model/source-file'
import { parseTemplate, wholeExpression } from '../../../model/syntax/template'

const NAME = /^(\$raw\()?(?:(secrets|params)\.(\w+)|page)(?:\))?$/
const ENTITIES: Record<string, string> = { '&': '&amp;', '<': '&lt;', '>': '&gt;', '"': '&quot;' }
/** Inputs and settings are attributes of one item. */
const SETTINGS =
  /^(uri|method|data|jsonpath|xpath|datamodel|contenttype|user|password|authscheme|enablepaging|hasmorepath|param(name|value)|page(size|.+path|.+param))$/i

export const attribute = (text: string) =>
  text.replace(/[&<>"\t\n\r]/g, (char) => ENTITIES[char] ?? `&#${char.charCodeAt(0)};`)
export const plain = (text: string) => text.replace(/[[\]]/g, '\\$&')
export const setting = (name: string, value: string) =>
  `<api:set attr="${attribute(name)}" value="${attribute(value)}" />`

interface Spelling {
  /** The formatter that escapes a value, given the text before it. */
  escape?(before: string): string | undefined
  text?(text: string): string
}

export class Draft {
  readonly lines: string[] = []
  readonly inCall: string[] = []
  readonly problems: Problem[] = []
  readonly notes: string[] = []
  /** By name, with their defaults. */
  readonly inputs = new Map<string, string | undefined>()
  /** Where `{{ page }}` is first written, if it is. */
  pageAt?: KeyPath

  constructor(
    readonly params: JsonObject,
    private readonly locate: Locate,
  ) {}

  refuse(path: KeyPath, part: string, fix = 'Remove it, or export a sync without it.'): '' {
    this.problems.push({
      code: 'invalid_source',
      message: `${part} cannot be written as RSD.`,
      fix,
      place: this.locate(...path),
    })
    return ''
  }

  set(name: string, value: string | number | undefined): void {
    if (value !== undefined) this.lines.push(setting(name, String(value)))
  }

  /** The parameter that is the whole of a template, if it is null unless given. Its entry is then left out. */
  optionalIn(template: string): string | undefined {
    const name = /^params\.(\w+)$/.exec(wholeExpression(template) ?? '')?.[1]
    return name !== undefined && this.params[name] === null ? name : undefined
  }

  /** A template as a value of API Script. */
  value(template: string, path: KeyPath, { escape: escapeFor, text = (each) => each }: Spelling = {}): string {
    let before = ''
    const parts = parseTemplate(template).map((part, at, all) => {
      const given = typeof part === 'string' ? part : /^'([^'\\]*)'$/.exec(part.expression)?.[1]
      if (given === undefined)
        return this.reference((part as { expression: string }).expression, path, escapeFor?.(before))
      before += given
      const written = text(given)
      if (/\\[[\]]|(?![\t\n\r])\p{Cc}/u.test(written) || (written.endsWith('\\') && at < all.length - 1))
        return this.refuse(path, 'A control character, or a backslash before a bracket,')
      return plain(written)
    })
    return parts.join('')
  }

  private reference(expression: string, path: KeyPath, formatter?: string): string {
    const [whole, isRaw, root, name = ''] = NAME.exec(expression) ?? []
    if (!whole)
      return this.refuse(path, `{{ ${expression} }}`, 'RSD has only text, secrets, parameters and page numbers.')
    const piped = formatter && !isRaw ? ` | ${formatter}` : ''
    if (root === 'secrets') return `[_connection.${name}${piped}]`
    if (root === undefined) {
      this.pageAt ??= path
      return '[paging.page]'
    }
    const usual = this.params[name]
    if (usual !== null && typeof usual === 'object' && !isNumeric(usual))
      return this.refuse(path, `The list or object params.${name}`)
    const twin = [...this.inputs.keys()].some((other) => other !== name && other.toLowerCase() === name.toLowerCase())
    if (twin || SETTINGS.test(name))
      return this.refuse(path, `The name params.${name}`, 'It is taken there. Rename it.')
    this.inputs.set(name, usual == null ? undefined : textOf(usual))
    return usual === null ? `[_input.${name} | def('')${piped}]` : `[_input.${name}${piped}]`
  }
}
