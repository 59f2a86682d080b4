// A reader's request, its repeats, and where the records are in each response.
import { isObject, type Json } from '../../json/value'
import type { Place } from '../../model/errors'
import { pointerOf } from '../../model/syntax/path'
import { identifierOf } from '../names'
import { from, unlessEmpty } from '../origins'
import { slot } from '../templates'
import { type Address, queryOf } from './connection'
import type { Context } from './context'
import { type Fields, fieldsOf, jsonOf, objectOf } from './fields'
import { isConstant, pathOf } from './pieces'
import { readInner, type Written } from './read-json'
import type { Reader } from './schema'

const INDEX = slot('item')

export function requestOf(context: Context, reader: Written<Reader>, address: Address, contentType: string): object {
  const { method, parameters, requestTimes, requestParam } = reader.value
  const place = reader.at('parameters')
  const counter = requestTimes === 'multiple' ? requestParam : undefined
  const withCounter = (fields: Fields) => objectOf(counter ? fields.set(counter, [INDEX]) : fields)
  const inUrl = queryOf(context, address)
  const path = from(address.place, pathOf(context.variables.pieces(address.path, address.place)) || undefined)

  const isJsonText = typeof parameters === 'string' && /^\s*[[{]/.test(parameters)
  const read = isJsonText ? readInner(parameters, place) : { value: parameters }
  if ('fault' in read) return context.report.refuse(place, `"parameters" is not valid JSON: ${read.fault}.`) ?? {}
  if (method === 'get') {
    if (Array.isArray(read.value)) context.report.refuse(place, 'A GET cannot take a list.', 'Write a=1&b=2.')
    const query = withCounter(new Map([...inUrl, ...fieldsOf(context, read.value ?? '', place)]))
    return { path, query: from(place, unlessEmpty(query)) }
  }
  const request = { method: 'POST', path, query: from(address.place, unlessEmpty(objectOf(inUrl))) }
  const isForm = /x-www-form-urlencoded/i.test(contentType)
  const isPairs = typeof read.value === 'string' && /^[\w.%[\]-]+=/.test(read.value)
  if (isPairs && (isForm || !contentType)) {
    if (!isForm) context.report.warn(place, '"parameters" is not JSON, so it is sent as a form.')
    return { ...request, form: from(place, withCounter(fieldsOf(context, read.value ?? '', place))) }
  }
  return { ...request, ...bodyOf(context, read.value, counter, place) }
}

function bodyOf(context: Context, given: Json | undefined, counter: string | undefined, place: Place): object {
  const { report, variables } = context
  if (counter && given !== undefined && !isObject(given))
    report.omit(place, `The body is no JSON object, so "${counter}" has no place in it.`, `Write ${INDEX} in the body.`)
  if (typeof given === 'string') return { body: from(place, variables.template(given, place)) }
  const json = given === undefined ? undefined : jsonOf(context, given, place)
  return { json: from(place, counter && !Array.isArray(json) ? { ...Object(json), [counter]: INDEX } : json) }
}

/** A range and not a paginator, since DataWorks asks for every number and loads whatever comes, repeats included. */
export function rangeOf({ report, variables }: Context, { value, at }: Written<Reader>): unknown {
  if (value.requestTimes !== 'multiple') return undefined
  const missing = (['requestParam', 'startIndex', 'endIndex'] as const).find((key) => value[key] === undefined)
  if (missing) return report.refuse(at('requestTimes'), `Multiple requests need "${missing}".`, 'Add it.')
  const [start, end, step] = (['startIndex', 'endIndex', 'step'] as const).map((key) => {
    const text = value[key]?.trim().replace(/\.0+$/, '') ?? '1'
    if (!isConstant(variables.pieces(text, at(key)))) return variables.template(text, at(key))
    if (/^-?\d+$/.test(text)) return Number.isSafeInteger(Number(text)) ? Number(text) : text
    return report.refuse(at(key), `"${key}" must be a whole number.`)
  })
  if (typeof step === 'number' && step < 1) report.refuse(at('step'), '"step" must be at least 1.')
  if (typeof start === 'number' && typeof end === 'number' && start > end)
    report.refuse(at('endIndex'), '"endIndex" is below "startIndex", so no request would be made.', 'Swap them.')
  return from(at('requestTimes'), { range: { from: start, to: end, step: step === 1 ? undefined : step } })
}

export function recordsOf(context: Context, { value, at }: Written<Reader>): object {
  const path = pathFrom(context, value.dataPath ?? '', at('dataPath'))
  const keys = path.split('/').filter(Boolean)
  const isPlain = keys.every((key) => identifierOf(key) === key)
  const found = isPlain ? ['response.body', ...keys].join('.') : undefined
  return {
    format: 'json',
    charset: from(at('encoding'), /^utf-?8$/i.test(value.encoding ?? 'utf8') ? undefined : value.encoding),
    paginate: { type: 'none' },
    // A list would give a row for each element, where the job asks for one.
    failIf: from(at('dataMode'), value.dataMode === 'oneData' && found ? `$type(${found}) = 'array'` : undefined),
    records: from(at('dataPath'), path),
  }
}

/** A dotted path such as `a.b[0]`, as a pointer. One with filters or slices is JSONPath already. */
export function pathFrom({ report }: Context, written: string, place: Place): string {
  const dotted = written.trim().replace(/^\$(?=$|[.[])/, '')
  if (dotted.includes('${')) report.omit(place, `The path ${written} holds a variable.`, 'Write the path out.')
  if (/\.\.|\[(?!(?:\d+|\*)\])/.test(dotted)) return /^[.[]/.test(dotted) ? `$${dotted}` : `$.${dotted}`
  return pointerOf(dotted.split(/[.[\]]/).filter(Boolean)) || '/'
}
