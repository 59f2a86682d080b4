// What following a script finds: its calls and loops, in order.
import type { Place } from '../../../model/errors'
import type { Setting } from './items'
import type { Term } from './terms'

export type Settings = Map<string, Setting>

export interface Step {
  id: number
  kind: 'call' | 'loop'
  parent?: Step
  place: Place
  when: Term
  format?: 'json' | 'xml'
  /** The inputs of the operation, by lower-case name. */
  settings: Settings
  /** The paths that `ElementMapName` and `ElementMapPath` give to names. */
  mapped: Map<string, string>
  /** What a loop goes through. */
  over?: { list: Term } | { from: Term; to: Term }
  /** One value for each column. */
  push?: { when: Term; values: Term[]; place: Place }
  failIf: Term
}

export interface Trace {
  steps: Step[]
  /** `rows@next` when the script ends. */
  next?: Setting
}

/** The settings `NAME#n` and `VALUE#n`, paired by their index. */
export function pairsOf(settings: Settings, name: string, value: string): [name: Setting, value: Term][] {
  return [...settings]
    .filter(([key]) => key === name || key.startsWith(`${name}#`))
    .map(([key, setting]) => [setting, settings.get(value + key.slice(name.length))?.term ?? null])
}
