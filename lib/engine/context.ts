import { setMaxListeners } from 'node:events'
import { setTimeout as sleep } from 'node:timers/promises'
import type { Json, JsonObject } from '../json/value'
import { InletError } from '../model/errors'
import { type Part, usesOf } from '../model/names'
import { suggest } from '../model/nearest'
import { runTimeOf } from '../model/run-time'
import { type SourceFile, syncOf } from '../model/source-file'
import { formatDuration } from '../model/syntax/duration'
import type { Commons } from './commons'
import { MASKER, type Scope } from './expression/evaluate'
import { AddressGuard } from './http/address-guard'
import type { Step } from './http/trace'
import { Masker } from './masker'
import { Tally } from './tally'
import type { Tap } from './tap'

/** What a caller gives the engine besides the source file. */
export interface Inputs {
  secrets: Record<string, string>
  commons: Commons
  /** The fix to show for a secret that was not given. */
  howToSetSecret?: (name: string) => string
  params?: Record<string, Json>
  /** The scheduled instant. Default: now. */
  time?: Date
  /** Or the data date, which makes the run's time the start of the next day. */
  date?: string
  /** Lets a preview send requests that may change something. A run always may. */
  sideEffects?: boolean
  tap?: Tap
  signal?: AbortSignal
  /** Reads a file that the source names. The web app gives none: there, a source must not read the server's disk. */
  readFile?: (path: string) => Promise<Buffer>
  /** What a destination's folder is relative to. The web app gives none, which confines it to the export folder. */
  baseFolder?: string
}

const LONGEST_WAIT_MS = 25 * 3_600_000
const LONGEST_WATCHED_WAIT_MS = 15_000

/** What the parts of one run, preview or test share. */
export class Context {
  readonly masker = new Masker()
  readonly tally = new Tally()
  readonly addresses = new AddressGuard()
  readonly readFile: Inputs['readFile']
  readonly baseFolder?: string
  readonly tap?: Tap
  /** Set to have the steps of each request recorded. */
  trace?: Step[]
  readonly scope: Scope
  /** When the run began, or its scheduled instant if that is earlier. No position may pass it. */
  readonly start: Date
  readonly run: { time: string; date: string }
  readonly commons: Commons
  readonly allowsSideEffects: boolean
  readonly signal: AbortSignal
  private readonly ending = new AbortController()
  private readonly unfinished = new Set<Promise<unknown>>()
  private readonly closers: (() => unknown)[] = []

  /** `watched` says that a person waits for the answer, and would rather hear of a fault than sit through retries. */
  constructor(
    readonly file: SourceFile,
    part: Part,
    inputs: Inputs,
    readonly watched = false,
  ) {
    const sync = 'sync' in part ? syncOf(file, part.sync) : undefined
    const params = checkInputs(file, part, inputs)
    for (const secret of Object.values(inputs.secrets)) this.masker.add(secret)
    const run = runTimeOf(inputs, sync?.timezone)
    this.scope = { secrets: inputs.secrets, params, run, page: null, [MASKER]: this.masker }
    this.run = run
    this.start = new Date(Math.min(Date.now(), Date.parse(run.time)))
    this.commons = inputs.commons
    this.allowsSideEffects = !watched || inputs.sideEffects === true
    this.readFile = inputs.readFile
    this.baseFolder = inputs.baseFolder
    this.tap = inputs.tap
    this.tap?.join(this)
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
      await Promise.allSettled(this.unfinished)
      await Promise.allSettled(this.closers.map(async (close) => close()))
    }
  }

  /** Cancels every request and wait, once the outcome is a failure whatever they bring. */
  stop(): void {
    this.ending.abort()
  }

  /** Keeps the context open until this work is done, even if the rest has failed or was cancelled. */
  finishFirst<T>(work: Promise<T>): Promise<T> {
    this.unfinished.add(work)
    return work.finally(() => this.unfinished.delete(work))
  }

  onClose(close: () => unknown): void {
    this.closers.push(close)
  }

  /** A wait that shows in the progress and can be cancelled. */
  async waitUntil(time: number, reason: string, signal: AbortSignal): Promise<void> {
    const length = time - Date.now()
    if (length > (this.watched ? LONGEST_WATCHED_WAIT_MS : LONGEST_WAIT_MS)) {
      const message = `The next request would have to wait ${formatDuration(length)}, for ${reason}.`
      throw new InletError({ code: 'limit', message, fix: 'Try again after that.' })
    }
    this.tally.waitUntil(time, reason)
    // A timer may fire a millisecond early.
    while (Date.now() < time) await sleep(time - Date.now(), undefined, { signal })
  }
}

/** Refuses, before any request, a sync that lacks a secret or a parameter. Returns the parameters in force. */
export function checkInputs(file: SourceFile, part: Part, inputs: Omit<Inputs, 'commons'>): JsonObject {
  const params = {
    ...file.source.params,
    ...('sync' in part && file.source.syncs[part.sync]?.params),
    ...inputs.params,
  }
  for (const { root, member, path } of usesOf(file.source, part)) {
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
