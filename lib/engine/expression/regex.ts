import { createContext, Script } from 'node:vm'

const LIMIT_MS = 2000
const HARMLESS_STEPS = 1e7

const call = new Script('work()')
let sandbox: { work?: () => unknown } | undefined

/** Runs a match, and stops it if it backtracks for too long. */
export function boundedMatch<T>(pattern: RegExp, text: string, work: () => T): T {
  if (isHarmless(pattern.source, text.length)) return work()
  sandbox ??= createContext({})
  sandbox.work = work
  try {
    return call.runInContext(sandbox, { timeout: LIMIT_MS })
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== 'ERR_SCRIPT_EXECUTION_TIMEOUT') throw error
    throw new Error(`the pattern /${pattern.source}/ ran for more than ${LIMIT_MS / 1000} s`)
  } finally {
    sandbox.work = undefined
  }
}

/** The time limit costs a thread each time. With no repeated group, the worst case is a known power of the length. */
function isHarmless(source: string, length: number): boolean {
  if (/\)[*+{]|\\[1-9k]/.test(source)) return false
  const times = (symbols: RegExp) => source.match(symbols)?.length ?? 0
  return (length + 1) ** (times(/[*+{]/g) + 1) * 2 ** times(/[?|]/g) <= HARMLESS_STEPS
}

/** For JSONata's `RegexEngine` option. */
export class BoundedRegExp extends RegExp {
  override exec(text: string): RegExpExecArray | null {
    return boundedMatch(this, text, () => super.exec(text))
  }
}
