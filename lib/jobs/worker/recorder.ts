import type { Context } from '../../engine/context'
import type { Progress } from '../../engine/reports'
import { stringifyJson } from '../../json/stringify'
import type { Json, JsonObject } from '../../json/value'
import type { RunDetails, SavedState } from '../../store/run-details'
import type { RunOptions } from '../../warehouse/run-sync'
import { RequestLog } from './request-log'

const MOST_POSITIONS = 100
const LONGEST_VALUE = 2000

/** Collects what a run's page shows. All of it is masked on the way out, when the most secrets are known. */
export class Recorder {
  readonly requests = new RequestLog()
  progress?: Progress
  private readonly states: Partial<Record<'before' | 'after', Parameters<NonNullable<RunOptions['onState']>>[1]>> = {}
  private shownAt = -1

  readonly onProgress = (progress: Progress): void => {
    this.progress = progress
  }

  readonly onState: RunOptions['onState'] = (when, saved) => {
    this.states[when] = saved
  }

  detailsIfChanged(): RunDetails | undefined {
    if (this.shownAt === this.requests.answered) return undefined
    this.shownAt = this.requests.answered
    return this.details()
  }

  details(): RunDetails | undefined {
    const { context } = this.requests
    if (!context) return undefined
    const show = (when: 'before' | 'after'): SavedState | undefined => {
      const saved = this.states[when]
      if (!saved) return undefined
      const positions = saved.positions.slice(0, MOST_POSITIONS).map(({ call, scope, value }) => ({
        call,
        scope: context.masker.mask(scope),
        value: showValue(value, context),
      }))
      return { state: showValues(saved.state, context), positions, positionCount: saved.positions.length }
    }
    const params = showValues(context.scope.params as JsonObject, context)
    return { run: context.run, params, before: show('before'), after: show('after'), ...this.requests.show(context) }
  }
}

function showValue(value: Json, { masker }: Context): string {
  const text = masker.mask(stringifyJson(value))
  return text.length > LONGEST_VALUE ? `${text.slice(0, LONGEST_VALUE).toWellFormed()}…` : text
}

function showValues(values: JsonObject, context: Context): Record<string, string> {
  return Object.fromEntries(Object.entries(values).map(([name, value]) => [name, showValue(value, context)]))
}
