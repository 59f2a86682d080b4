import { ANY, parsePath as parseOwnPath } from '../../../model/syntax/path'
import { type Format, type Key, parsePath } from '../paths'

const XPATH_STEP = /^(@?[\p{L}_][\p{L}\p{N}_.:-]*)(?:\[([1-9]\d*)\])?$/u

/** The keys of one of Inlet's paths, if it has only names, indexes and, in JSON, `*`. */
export function keysOf(path: string, format: Format): Key[] | undefined {
  if (format === 'json') {
    const steps = parseOwnPath(path).steps?.map((step) =>
      step === ANY ? '*' : /^\d+$/.test(step) ? Number(step) : step,
    )
    return steps?.some((step) => /^-\d+$/.test(String(step))) ? undefined : steps
  }
  const steps = path
    .replace(/^\.?\//, '')
    .split('/')
    .map((step) => XPATH_STEP.exec(step))
  if (steps.includes(null)) return undefined
  return steps.flatMap((step) => (step?.[2] ? [step[1] as string, Number(step[2]) - 1] : [step?.[1] as string]))
}

/** Undefined if it would be read back as another path. */
export function spell(keys: Key[] | undefined, format: Format, isAbsolute: boolean): string | undefined {
  if (!keys) return undefined
  const steps = keys.map((key) => (typeof key === 'number' ? `[${key}]` : `/${key}`)).join('')
  const needsRoot = format === 'json' && (typeof keys[0] !== 'string' || keys[0] === 'json')
  const text = isAbsolute ? (needsRoot ? '/json' : '') + steps : steps.replace(/^\//, '')
  const isKept = JSON.stringify(parsePath(text, format)) === JSON.stringify({ isAbsolute, keys })
  return isKept && text !== '' && !/[;`\\\p{Cc}]|^header:/iu.test(text) ? text : undefined
}
