import * as z from 'zod'
import type { KeyPath, Problem } from './errors'
import { suggest } from './nearest'
import type { Locate } from './source-file'

type Issue = z.core.$ZodIssue

const KINDS: Record<string, string> = {
  string: 'text',
  number: 'a number',
  int: 'a whole number',
  boolean: 'true or false',
  array: 'a list',
  object: 'a map of keys and values',
  record: 'a map of keys and values',
}

/** Checks a value against a schema, and words what is wrong for the person who typed it. */
export function checkAgainst<T>(
  schema: z.ZodType<T>,
  value: unknown,
  locate: Locate,
): { data?: T; problems: Problem[] } {
  // An issue lists the unknown keys, but only the error hook sees the schema that has the known ones.
  const knownKeys = new WeakMap<string[], string[]>()
  const result = schema.safeParse(value, {
    reportInput: true,
    error(issue) {
      if (issue.code !== 'unrecognized_keys' || !(issue.inst instanceof z.ZodObject)) return
      knownKeys.set(issue.keys, Object.keys(issue.inst.shape))
    },
  })
  if (result.success) return { data: result.data, problems: [] }

  function explain(issue: Issue, prefix: KeyPath): Problem[] {
    const path = [...prefix, ...(issue.path as KeyPath)]
    const problem = (message: string, fix?: string, at = path): Problem[] => [
      { code: 'invalid_source', message, fix, place: locate(...at) },
    ]
    const name = path.length > 0 ? `"${path.findLast((step) => typeof step === 'string')}"` : 'The file'
    const missing = () => problem(`${name} is missing.`, `Add the key ${name}.`)
    switch (issue.code) {
      case 'unrecognized_keys':
        return issue.keys.flatMap((key) =>
          problem(`Unknown key "${key}".`, suggest(key, knownKeys.get(issue.keys) ?? []), [...path, key]),
        )
      case 'invalid_union': {
        if ('options' in issue && issue.options) {
          const given = (issue.input as Record<string, unknown>)[String(path.at(-1))]
          const options = issue.options.map(String)
          if (given === undefined) return problem(`${name} is missing.`, `Add it, as one of: ${options.join(', ')}.`)
          return problem(`${name} cannot be "${given}".`, suggest(String(given), options))
        }
        const likeliest = issue.errors.find((branch) => !branch.some(isWrongKind))
        if (likeliest) return likeliest.flatMap((inner) => explain(inner, path))
        const kinds = issue.errors.flat().flatMap((inner) => (isWrongKind(inner) && KINDS[inner.expected]) || [])
        return issue.input === undefined ? missing() : problem(`${name} must be ${[...new Set(kinds)].join(', or ')}.`)
      }
      case 'invalid_type':
        if (issue.input === undefined) return missing()
        return problem(`${name} must be ${KINDS[issue.expected] ?? issue.expected}.`, emptyFix(issue.input))
      case 'invalid_value':
        if (issue.input === undefined) return missing()
        return problem(`${name} cannot be "${issue.input}".`, suggest(String(issue.input), issue.values.map(String)))
      case 'invalid_key':
        return issue.issues.flatMap((inner) => explain(inner, path))
      case 'too_small':
        return problem(issue.origin === 'number' ? `${name} must be at least ${issue.minimum}.` : `${name} is empty.`)
      case 'too_big':
        return problem(`${name} may be at most ${issue.maximum}${issue.origin === 'number' ? '' : ' long'}.`)
      default:
        return problem(`In ${name}: ${issue.message}.`)
    }
  }

  // A mistyped key also shows as a missing one, and the mistyping is the cause.
  const isUnknownKey = ({ message }: Problem) => Number(message.startsWith('Unknown key'))
  const problems = result.error.issues.flatMap((issue) => explain(issue, []))
  return { problems: problems.sort((a, b) => isUnknownKey(b) - isUnknownKey(a)) }
}

function isWrongKind(issue: Issue): issue is z.core.$ZodIssueInvalidType {
  return issue.code === 'invalid_type' && issue.path.length === 0
}

function emptyFix(input: unknown): string | undefined {
  return input === null ? 'It is empty: give it a value, or remove it.' : undefined
}
