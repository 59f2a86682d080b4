// Each kind of extractor, as the variables that it sets.
import type { Extractor as How } from '../../model/schema/extract'
import type { Locate } from '../../model/source-file'
import { invoke, quote, slot } from '../templates'
import { type Context, read, refuse } from './context'
import { translatePattern, translateReplacement } from './java-pattern'
import type { Extractor, ExtractorOf } from './schema/extractors'
import { Variables, type Write } from './variables'

export interface Assignment extends Write {
  name: string
  how: How
  /** Whether it needs the response, and so cannot wait until after the call. */
  readsResponse: boolean
}

/** `input` is the expression for what is read, or undefined for the response. */
export function assignmentsOf(context: Context, extractor: Extractor, at: Locate, input?: string): Assignment[] {
  const readsResponse = input === undefined
  const from = input && (/^(vars\.\w+|item)$/.test(input) ? input : slot(input))
  const text = input ?? 'response.text'
  const set = (name: string, kind: Write['kind'], how: How, more: Partial<Assignment> = {}): Assignment => {
    return {
      name,
      kind,
      how,
      place: at(),
      readsResponse,
      isOptional: how.optional === 'unset',
      collects: 'collect' in how,
      ...more,
    }
  }
  const each = (assign: Record<string, string>, kind: (given: string) => Write['kind'], how: (given: string) => How) =>
    Object.entries(assign).map(([name, given]) => set(name, kind(given), how(given), { place: at('assign', name) }))
  const variable = (name: string) => `vars.${context.variables.identifierOf(name)}`
  // A copy of a variable that may be unset is unset with it.
  const mayBeUnset = context.variables.writesOf(extractor.fromStateVar ?? '').some(({ isOptional }) => isOptional)
  const computed = (expression: string): How => ({
    value: slot(expression),
    optional: mayBeUnset ? 'unset' : undefined,
  })

  function maximum({ list, item, var: name, previousVal, allowMissingField }: ExtractorOf<'max-json'>): Assignment[] {
    const values: How = { path: eachOf(list, item), from, optional: allowMissingField || undefined }
    const previous = previousVal && read(context, previousVal, at('previousVal'), true)
    if (previousVal === name) return [set(name, 'any', { ...values, collect: 'max' })]
    const found = Variables.helper(`${name}_candidates`)
    const highest: How = { value: slot(invoke('highest', variable(found), previous)), optional: 'keep' }
    return [set(found, 'list', values), set(name, 'any', highest, { readsResponse: false })]
  }

  function streaming(config: ExtractorOf<'last-streaming-json'>): Assignment[] {
    const { nodePath, varName, saveNulls, arrayVarName = '', lastVarName, limit } = config
    const lines = invoke('jsonLines', text)
    if (varName)
      return [set(varName, 'any', { path: `/-1${below(nodePath)}`, from: slot(lines), optional: saveNulls || 'keep' })]
    const all = set(arrayVarName, 'list', { value: slot(invoke('leading', lines, quote(pointer(nodePath)), limit)) })
    const last: How = { path: '/-1', from: variable(arrayVarName), optional: 'keep' }
    return lastVarName ? [all, set(lastVarName, 'any', last, { readsResponse: false })] : [all]
  }

  switch (extractor.type) {
    case 'json':
    case 'magritte-rest-json-extractor': {
      const { allowMissingField, allowNull } = extractor
      const leniency: How = allowMissingField ? { optional: 'unset' } : allowNull ? {} : { required: true }
      return each(
        extractor.assign,
        (path) => (/(^|\/)\*(\/|$)/.test(path) ? 'list' : 'any'),
        // Only a path below the root makes the engine read text as JSON.
        (path) => ({
          path: pointer(path),
          from: input && !below(path) ? slot(invoke('json', input)) : from,
          ...leniency,
        }),
      )
    }
    case 'magritte-rest-append-json-extractor': {
      const { appendFrom, appendFromItem, appendTo, allowMissingField } = extractor
      const path = eachOf(appendFrom, appendFromItem)
      return [set(appendTo, 'list', { path, from, optional: allowMissingField || undefined, collect: 'append' })]
    }
    case 'magritte-rest-max-json-extractor':
      return maximum(extractor)
    case 'magritte-rest-last-streaming-json-extractor':
      return streaming(extractor)
    case 'magritte-rest-xml-extractor':
      return each(
        extractor.assign,
        () => 'any',
        (path) => ({ path, from, optional: 'unset' }),
      )
    case 'magritte-rest-html-extractor': {
      const { selector: css, attribute, first } = extractor
      const many: How = first ? { optional: 'unset' } : { all: true }
      return [set(extractor.var, first ? 'text' : 'list', { css, attribute: attribute || undefined, from, ...many })]
    }
    case 'magritte-rest-string-extractor':
      return [set(extractor.var, readsResponse ? 'text' : 'any', computed(text))]
    case 'magritte-rest-substr-extractor': {
      const whole = readsResponse ? text : invoke('string', text)
      return [set(extractor.assign, 'text', computed(invoke('substring', whole, extractor.start, extractor.length)))]
    }
    case 'magritte-rest-regexp-extractor':
      return each(
        extractor.assign,
        () => 'list',
        (java) => ({ regex: translatePattern(java, { groups: false }), from, all: true }),
      )
    case 'magritte-rest-regexp-replace-extractor': {
      const [pattern, replacement] = [translatePattern(extractor.pattern), translateReplacement(extractor.replacement)]
      return [set(extractor.var, 'text', computed(invoke('replaceAll', text, quote(pattern), quote(replacement))))]
    }
    case 'magritte-rest-append-array-extractor':
      return [set(extractor.appendTo, 'list', { value: slot(text), collect: 'append' })]
    case 'magritte-rest-http-status-code-extractor':
      return [set(extractor.assign, 'number', { value: slot('response.status') }, { readsResponse: true })]
    case 'magritte-rest-set-cookie-header-extractor':
      if (input)
        refuse(context, at(), 'Cookies are read from a response only.', 'Move this to the "extractor" of a request.')
      return each(
        extractor.assign,
        () => 'text',
        (cookie) => ({ cookie, optional: 'keep' }),
      )
    case 'magritte-rest-array-element-extractor':
      return [set(extractor.toStateVar, 'any', { path: `/${extractor.index}`, from })]
    case 'magritte-rest-typecast-extractor': {
      const [kind, expression] = cast(extractor.toType, text)
      return [set(extractor.toStateVar, kind, computed(expression))]
    }
  }
}

function cast(type: ExtractorOf<'typecast'>['toType'], value: string): [Write['kind'], string] {
  if (type === 'String') return ['text', invoke('string', value)]
  if (type === 'Boolean') return ['any', `${invoke('lowercase', invoke('string', value))} = 'true'`]
  const number = invoke('number', value)
  return ['number', ['Double', 'Float', 'Number'].includes(type) ? number : invoke('trunc', number)]
}

const pointer = (path: string) => (path.startsWith('/') ? path : `/${path}`)
const below = (path = '') => pointer(path).replace(/^\/$/, '')
const eachOf = (list: string, item?: string) => `${below(list)}/*${below(item)}`
