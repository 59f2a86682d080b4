// The functions, methods, filters and tests of Jinja, Python and Airbyte that Inlet can express.
import { textOf } from '../../../json/stringify'
import { Unsupported } from '../refusal'
import { extreme, sizeOf, subscript } from './access'
import { bare, choose, equal, FALSE, isDefined, isNone, not, or, orElse, predicate, TRUE } from './logic'
import { concatenate } from './text'
import { dateOf, isTime, NOW, readTime, shift, spell } from './times'
import { call, codeOf, constant, infix, isConstant, type Kind, NONE, operand, textIn, type Value } from './value'

/** An argument, by its place or its keyword. The subject of a method or a filter is the first. */
export interface Arguments {
  at(index: number, keyword?: string): Value | undefined
  need(index: number, keyword?: string): Value
  positional: Value[]
}

type Library = Record<string, (args: Arguments) => Value>

const unary = (name: string, kind?: Kind) => (args: Arguments) => call(name, kind, args.need(0))
const formatIn = (value: Value | undefined) => textIn(value, 'A date format')
const escaped = (text: string) => text.replace(/[\\^$.*+?()[\]{}|/]/g, '\\$&')
const replacing = (text: Value, pattern: string, by: string) =>
  call('replaceAll', 'text', text, constant(pattern), constant(by))
const patternIn = (value: Value) => textIn(value, 'A regular expression').replaceAll('(?P<', '(?<')

const strip = (start: boolean, end: boolean) => (args: Arguments) => {
  const given = args.at(1, 'chars')
  const set = given ? `[${escaped(textIn(given, 'What is stripped')).replaceAll('-', '\\-')}]+` : '\\s+'
  return replacing(args.need(0), [start && `^${set}`, end && `${set}$`].filter(Boolean).join('|'), '')
}

const replace = (args: Arguments) =>
  call('replace', 'text', args.need(0), args.need(1, 'old'), args.need(2, 'new'), args.at(3, 'count'))

/** Jinja gives a default for what is no number. */
const toNumber = (isWhole: boolean) => (args: Arguments) => {
  const [value, fallback] = [args.need(0), args.at(1, 'default') ?? constant(0)]
  if (isConstant(value)) {
    const number = Number(textOf(value.constant ?? 'none'))
    return Number.isNaN(number) ? fallback : constant(isWhole ? Math.trunc(number) : number)
  }
  const given = !value.gap
    ? value
    : fallback.constant === 0
      ? or(value, fallback)
      : choose(predicate('isEmpty', value), fallback, value)
  const number = given.kind === 'number' ? given : call('number', 'number', given)
  return { ...(isWhole ? call('trunc', 'number', number) : number), gap: undefined }
}

function withDefault(args: Arguments): Value {
  const [value, fallback] = [args.need(0), args.at(1, 'default_value') ?? constant('')]
  if (args.at(2, 'boolean')?.constant) return or(value, fallback)
  return value.gapIsNone ? value : orElse(value, fallback)
}

const digest = (...args: Value[]): Value => ({ ...call('hash', 'text', ...args), gap: undefined, staysText: true })

function timestamp(value: Value): Value {
  return value.kind === 'number' ? call('trunc', 'number', value) : spell(readTime(value), '%s')
}

/** `selectattr` and `rejectattr`. */
const picking = (keeps: boolean) => (args: Arguments) => {
  const field = fieldOfEach(args.need(1))
  const name = args.at(2) && textIn(args.at(2), 'The name of a test')
  const other = args.at(3)
  const isEquality = other && /^(eq|equalto|==|ne|!=)$/.test(name ?? '')
  const test = isEquality ? equal(field, other) : name ? lookUp(TESTS, name, 'test')(field) : field
  const wanted = keeps !== /^(ne|!=)$/.test(name ?? '') ? test : not(test)
  return { code: `[$filter(${codeOf(bare(args.need(0)))}, function($each) { ${wanted.code} })]`, kind: 'list' as const }
}

const fieldOfEach = (name: Value) =>
  textIn(name, 'The name of a field')
    .split('.')
    .reduce((owner, key) => subscript(owner, constant(key)), { code: '$each' })

export const FUNCTIONS: Library = {
  now_utc: () => NOW,
  today_utc: () => dateOf(NOW),
  today_with_timezone: (args) => dateOf(NOW, args.need(0, 'timezone')),
  timestamp: (args) => timestamp(args.need(0, 'dt')),
  str_to_datetime: (args) => readTime(args.need(0, 's')),
  duration: (args) => ({ ...args.need(0, 'datestring'), kind: 'period' }),
  day_delta(args) {
    const days = args.need(0, 'num_days')
    const isBack = typeof days.constant === 'number' && days.constant < 0
    const period = concatenate([constant('P'), isBack ? constant(-Number(days.constant)) : days, constant('D')])
    const format = formatIn(args.at(1, 'format') ?? constant('%Y-%m-%dT%H:%M:%S.%f%z'))
    return spell(shift(NOW, isBack ? '-' : '+', { ...period, kind: 'period' }), format)
  },
  format_datetime(args) {
    const [value, given] = [args.need(0, 'dt'), args.at(2, 'input_format')]
    const input = given ? formatIn(given) : value.kind === 'number' ? '%s' : undefined
    return spell(readTime(value, input), formatIn(args.need(1, 'format')))
  },
  max: (args) => extreme('>=', args.positional),
  min: (args) => extreme('<=', args.positional),
  sanitize_url: (args) =>
    call('replace', 'text', call('encodeUrlComponent', 'text', args.need(0)), constant('%20'), constant('+')),
  camel_case_to_snake_case: (args) => call('lowercase', 'text', replacing(args.need(0), '(?<!^)(?=[A-Z])', '_')),
}

const OF_TEXT: Library = { lower: unary('lowercase', 'text'), upper: unary('uppercase', 'text'), replace }

export const METHODS: Library = {
  ...OF_TEXT,
  get: (args) => orElse(subscript(args.need(0), args.need(1)), args.at(2, 'default') ?? NONE),
  strip: strip(true, true),
  lstrip: strip(true, false),
  rstrip: strip(false, true),
  split(args) {
    if (args.at(2, 'maxsplit')) throw new Unsupported('A split with a limit has no equal in Inlet.')
    const separator = args.at(1, 'sep')
    const text = separator ? args.need(0) : call('trim', 'text', args.need(0))
    return call('split', 'list', text, separator ?? constant(' '))
  },
  join: (args) => call('join', 'text', args.need(1), args.need(0)),
  startswith: (args) =>
    predicate('matches', args.need(0), constant(`(?s)${escaped(textIn(args.at(1), 'A prefix'))}.*`)),
  endswith: (args) => predicate('matches', args.need(0), constant(`(?s).*${escaped(textIn(args.at(1), 'A suffix'))}`)),
  keys: (args) => ({ code: `[${call('keys', 'list', args.need(0)).code}]`, kind: 'list' }),
  strftime: (args) => spell(args.need(0), formatIn(args.need(1, 'format'))),
  isoformat: (args) => spell(args.need(0), args.need(0).kind === 'date' ? '%Y-%m-%d' : '%Y-%m-%dT%H:%M:%S.%f%:z'),
  timestamp: (args) => timestamp(args.need(0)),
  date: (args) => dateOf(args.need(0)),
}

export const FILTERS: Library = {
  ...OF_TEXT,
  default: withDefault,
  d: withDefault,
  int: toNumber(true),
  float: toNumber(false),
  abs: unary('abs', 'number'),
  round(args) {
    const method = textIn(args.at(2, 'method') ?? constant('common'), 'A way of rounding')
    if (method === 'common') return call('round', 'number', args.need(0), args.at(1, 'precision'))
    if (args.at(1, 'precision')?.constant) throw new Unsupported(`Rounding by ${method} is only to whole numbers.`)
    return call(method === 'ceil' ? 'ceil' : 'floor', 'number', args.need(0))
  },
  string: (args) => (isTime(args.need(0)) ? concatenate([args.need(0)]) : call('string', 'text', args.need(0))),
  tojson: (args) => call('toJson', 'text', args.need(0)),
  safe: (args) => args.need(0),
  trim: strip(true, true),
  length: (args) => sizeOf(args.need(0)),
  count: (args) => sizeOf(args.need(0)),
  first: (args) => subscript(args.need(0), constant(0)),
  last: (args) => subscript(args.need(0), constant(-1)),
  max: (args) => extreme('>=', [args.need(0)]),
  min: (args) => extreme('<=', [args.need(0)]),
  list: (args) => ({ ...args.need(0), kind: 'list' }),
  join: (args) => call('join', 'text', args.need(0), args.at(1, 'd')),
  map: (args) => ({
    code: `[${operand(bare(args.need(0)))}${fieldOfEach(args.need(-1, 'attribute')).code.slice('$each'.length)}]`,
    kind: 'list',
  }),
  selectattr: picking(true),
  rejectattr: picking(false),
  urlencode: (args) =>
    call('replace', 'text', call('encodeUrlComponent', 'text', args.need(0)), constant('%2F'), constant('/')),
  base64encode: unary('base64encode', 'text'),
  base64binascii_decode: unary('base64encode', 'text'),
  base64decode: unary('base64decode', 'text'),
  hash(args) {
    const [value, salt] = [args.need(0), args.at(2, 'salt')]
    const text = choose(isNone(value), constant('None'), value)
    return digest(salt ? concatenate([text, salt]) : text, args.at(1, 'hash_type') ?? constant('md5'))
  },
  hmac: (args) => digest(args.need(0), args.at(2, 'hash_type') ?? constant('sha256'), args.need(1, 'key')),
  regex_search: (args) => ({
    ...call('firstGroup', 'text', args.need(0), constant(patternIn(args.need(1, 'regex')))),
    gap: undefined,
  }),
  regex_replace(args) {
    const by = textIn(args.need(2, 'replacement'), 'A replacement').replaceAll('$', '$$$$')
    return replacing(args.need(0), patternIn(args.need(1, 'regex')), by.replace(/\\(\d)|\\g<(\d)>/g, '$$$1$2'))
  },
}

const isOfType = (name: string) => (value: Value) => equal(call('type', 'text', value), constant(name))

export const TESTS: Record<string, (value: Value) => Value> = {
  defined: isDefined,
  undefined: (value) => not(isDefined(value)),
  none: isNone,
  None: isNone,
  true: (value) => equal(value, TRUE),
  false: (value) => equal(value, FALSE),
  string: isOfType('string'),
  number: isOfType('number'),
  boolean: isOfType('boolean'),
  mapping: isOfType('object'),
  even: (value) => equal(infix(value, '%', constant(2)), constant(0)),
  odd: (value) => not(equal(infix(value, '%', constant(2)), constant(0))),
}

export function lookUp<T>(library: Record<string, T>, name: string, what: string): T {
  if (Object.hasOwn(library, name)) return library[name] as T
  throw new Unsupported(`The Jinja ${what} "${name}" has no equal in Inlet.`)
}
