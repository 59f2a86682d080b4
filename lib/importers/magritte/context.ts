import type { Calendar } from '../../engine/dates/calendar'
import type { KeyPath, Place } from '../../model/errors'
import { suggest } from '../../model/nearest'
import type { Credentials } from '../credentials'
import type { Finding } from '../importer'
import type { Assignment } from './extractors'
import type { Written } from './read'
import type { Api, Sync } from './schema/documents'
import type { Variables } from './variables'

/** What is shared by the conversion of all the files. */
export interface Shared {
  apis: Written<Api>[]
  /** The source that becomes the top-level connection. */
  main: Written<Api>
  findings: Finding[]
  credentials: Credentials
  /** The requests in flight at once. */
  concurrency: number
  variablesOf(owner: Written<Api | Sync>): Variables
  /** Undefined in the first pass, after which the calendars that it asked for are loaded. */
  calendarOf(format?: string, zone?: string): Calendar | Error | undefined
}

/** Where in a sync, or in a login, the conversion is. */
export interface Context extends Shared {
  variables: Variables
  sync?: Written<Sync>
  /** The source whose auth calls these are. */
  login?: Written<Api>
  /** In a request: the variables that signing in to its source gave. */
  session?: Variables
  /** Variables that are read as another expression here, such as a loop's item. */
  aliases: ReadonlyMap<string, string>
  /** The outermost loop that this is an `onEach` call of. */
  outerLoop?: KeyPath
  /** Whether this is inside a loop with `parallelism`, by which the user says that its requests change nothing. */
  isParallel?: boolean
  /** What is set after the last call of the sync. */
  atEnd?: Assignment[]
}

export function refuse({ findings }: Shared, place: Place, message: string, fix?: string): void {
  findings.push({ kind: 'error', place, message, fix })
}

export function warn({ findings }: Shared, place: Place, message: string): void {
  findings.push({ kind: 'warning', place, message })
}

export function withAlias(context: Context, name: string, expression: string): Context {
  return { ...context, aliases: new Map([...context.aliases, [name, expression]]) }
}

/** The expression that reads a variable. A condition may test one that is set only later: `mayBeUnset`. */
export function read(context: Context, name: string, place: Place, mayBeUnset = false): string {
  const { variables, session, outerLoop, aliases } = context
  variables.noteRead(name, place)
  const isSetLater = variables.writesOf(name).length > 0
  const comesRound = outerLoop !== undefined && variables.writesOf(name, outerLoop).length > 0
  if (!variables.isSetEarlier(name) && session?.names.includes(name)) return `vars.${session.identifierOf(name)}`
  if (!isSetLater) {
    const fix = `${suggest(name, [...variables.names, ...(session?.names ?? [])])} An extractor or the initial state must set it.`
    refuse(context, place, `The variable "${name}" is not defined.`, fix)
  } else if (!variables.isSetEarlier(name) && !mayBeUnset && !comesRound) {
    const fix = 'Give it a first value under "initialStateVars", or extract it in an earlier call.'
    refuse(context, place, `The variable "${name}" is used before anything sets it.`, fix)
  }
  return aliases.get(name) ?? `vars.${variables.identifierOf(name)}`
}

export function isIncremental({ sync }: Context, name: string): boolean {
  return Object.hasOwn(sync?.config.incrementalStateVars ?? {}, name)
}
