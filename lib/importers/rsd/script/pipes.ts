// What `| name(arguments)` makes of a value.
import { type FormatterName, formatterOf } from './formatters'
import { apply, choose, equal, not, present } from './logic'
import { join, type Term } from './terms'

const ALIASES = new Map([
  ['tolowercase', 'tolower'],
  ['touppercase', 'toupper'],
  ['length', 'getlength'],
  ['increment', 'add'],
  ['decrement', 'subtract'],
  ['sub', 'subtract'],
  ['mod', 'modulus'],
  ['isgreater', 'greaterthan'],
  ['isless', 'lessthan'],
  ['tobase64', 'base64encode'],
  ['frombase64', 'base64decode'],
  ['xmlescape', 'xmlencode'],
  ['htmlencode', 'xmlencode'],
])
/** In the table of formatters for the importer's own use. */
const INTERNAL = /^(split|folded|formatdate|parsedate|shiftdate|atmost|atleast|absent|not|and|or|first)$/
const PERIODS = new Map(
  Object.entries({ year: 'P#Y', month: 'P#M', day: 'P#D', hour: 'PT#H', minute: 'PT#M', second: 'PT#S' }),
)

/** Those that are meant for a value that may be missing. */
export const asksIfPresent = (name: string) => /^(def|default|empty|isempty|isnull|notempty)$/.test(name)
export const ignoresValue = (name: string) => /^(now|date|utcnow)$/.test(name)

/** Undefined for a formatter, or a form of one, that has no counterpart. */
export function pipe(value: Term, written: string, args: Term[]): Term | undefined {
  const name = ALIASES.get(written) ?? written
  const [first = '', second, third] = args
  const either = (test: Term, [yes = 'true', no = 'false']: Term[]) => choose(test, yes, no)
  if (ignoresValue(name)) return dated({ op: 'now' }, first)
  switch (name) {
    case 'def':
    case 'default':
    case 'empty':
      return choose(present(value), second ?? value, first)
    case 'isempty':
    case 'isnull':
      return either(not(present(value)), args)
    case 'notempty':
      return args.length === 0 ? present(value) : undefined
    case 'equals':
    case 'ifequal':
      return either(equal(value, first), args.slice(1))
    case 'notequals':
      return either(not(equal(value, first)), args.slice(1))
    case 'concat':
      return join(value, ...args)
    case 'tostring':
      return args.length === 0 ? value : undefined
    case 'todate':
      return dated(parsed(value, second), first)
    case 'dateadd': {
      const period = typeof first === 'string' && PERIODS.get(first.toLowerCase().replace(/s$/, ''))
      const [time, [, sign, count] = []] = [parsed(value, args[3]), /^(-?)\+?(\d+)$/.exec(String(second)) ?? undefined]
      if (!period || !count || time === undefined) return undefined
      return dated(apply('shiftdate', time, sign + period.replace('#', count)), third ?? '')
    }
  }
  const formatter = INTERNAL.test(name) ? undefined : formatterOf(name)
  if (!formatter) return undefined
  const given = args.length === 0 && /^(add|subtract)$/.test(name) ? ['1'] : args
  if (formatter.isTest && given.length > 0) return either(apply(name as FormatterName, value, first), args.slice(1))
  const fits = given.length + 1 === formatter.arity || (name === 'substring' && given.length === 1)
  return fits ? apply(name as FormatterName, value, ...given) : undefined
}

/** The letters that mean the same in the .NET and the Java edition. */
export function javaPatternOf(format: Term): string | undefined {
  if (typeof format !== 'string') return undefined
  const letters = format.replace(/'[^']*'/g, '')
  if (!/^(?:yy|(?<!M)MM?(?!M)|(?<!d)dd?(?!d)|HH|mm|ss|SSS|fff|T|Z|[^A-Za-z'[\]{}#])+$/.test(letters)) return undefined
  return format.replace(/'[^']*'|[TZ]|fff/g, (part) => (part === 'fff' ? 'SSS' : part.length > 1 ? part : `'${part}'`))
}

function dated(time: Term | undefined, format: Term): Term | undefined {
  if (time === undefined || format === '') return time
  const pattern = javaPatternOf(format)
  return pattern && apply('formatdate', time, pattern)
}

function parsed(text: Term, format: Term | undefined): Term | undefined {
  if (!format) return text
  const pattern = javaPatternOf(format)
  return pattern && apply('parsedate', text, pattern)
}
