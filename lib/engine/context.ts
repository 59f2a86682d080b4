import { setMaxListeners } from 'node:events'
import type { Json, JsonObject } from '../json/value'
import { InletError } from '../model/errors'
import { usesOf } from '../model/names'
import { suggest } from '../model/nearest'
import { type SourceFile, syncOf } from '../model/source-file'
import type { Scope } from './expression/evaluate'
import { Masker } from './masker'
import { runTimeOf } from './run-time'
import { Tally } from './tally'

/** What a caller gives the engine besides the source file. */
export interface Inputs {
  secrets: Record<string, string>
  /** The fix to show for a secret that was not given. */
  howToSetSecret?: (name: string) => string
  params?: Record<string, Json>
  /** The scheduled instant. Default: now. */
  time?: Date
  /** Or the data date, which makes the run's time the start of the next day. */
  date?: string
  signal?: AbortSignal
}

/** What the parts of one run, preview or test share. */
export class Context {
  readonly masker = new Masker()
  readonly tally = new Tally()
  readonly scope: Scope
  readonly signal: AbortSignal
  private readonly ending = new AbortController()

  constructor(
    readonly file: SourceFile,
    readonly syncName: string | undefined,
    inputs: Inputs,
  ) {
    const sync = syncName === undefined ? undefined : syncOf(file, syncName)
    const params = checkInputs(file, syncName, inputs)
    for (const secret of Object.values(inputs.secrets)) this.masker.add(secret)
    const run = runTimeOf(inputs, sync?.timezone)
    this.scope = { secrets: inputs.secrets, params, run, page: null }
    this.signal = inputs.signal ? AbortSignal.any([inputs.signal, this.ending.signal]) : this.ending.signal
    setMaxListeners(0, this.signal)
  }

  /** The one way out of the engine: whatever `work` returns or throws is masked, and nothing is left running. */
  async guard<T>(work: () => Promise<T>): Promise<T> {
    try {
      return this.masker.maskAll(await work())
    } catch (error) {
      throw this.masker.maskError(error)
    } finally {
      this.ending.abort()
    }
  }
}

/** Refuses, before any request, a sync that lacks a secret or a parameter. Returns the parameters in force. */
export function checkInputs(file: SourceFile, syncName: string | undefined, inputs: Inputs): JsonObject {
  const params = { ...file.source.params, ...file.source.syncs[syncName ?? '']?.params, ...inputs.params }
  for (const { root, member, path } of usesOf(file.source, syncName)) {
    if (member === undefined) continue
    if (root === 'secrets' && !Object.hasOwn(inputs.secrets, member)) {
      const fix = inputs.howToSetSecret?.(member) ?? 'Enter its value.'
      const message = `The secret "${member}" has no value.`
      throw new InletError({ code: 'missing_secret', message, fix, place: file.locate(...path) })
    }
    if (root === 'params' && !Object.hasOwn(params, member)) {
      const fix = `${suggest(member, Object.keys(params))} Add it under "params", or pass --param ${member}=VALUE.`
      const message = `The parameter "${member}" has no value.`
      throw new InletError({ code: 'invalid_source', message, fix, place: file.locate(...path) })
    }
  }
  return params
}
