import { callIdOf } from '../model/call-id'
import type { KeyPath } from '../model/errors'
import { keysAt, valueAt } from './edit-yaml'

// In keys. An alias can make a call its own child.
const DEEPEST = 24

export const MOST_SAMPLE_BYTES = 20 * 1024 * 1024

export const SAMPLE_TOO_LARGE = {
  code: 'limit',
  message: 'The sample is larger than 20 MB.',
  fix: 'Upload one page of the response. A few records are enough.',
} as const

/** An uploaded response, less its content. */
export interface SampleInfo {
  id: string
  /** The id of its call. */
  call: string
  fileName: string
  size: number
  /** Whether previews read it in place of the API. */
  inUse: boolean
}

export interface SampleMove {
  id: string
  sync: string
  call: string
}

/** Where samples belong after an edit that moved their calls, or renamed their sync. */
export function movesOf(samples: SampleMove[], before: unknown, after: unknown): SampleMove[] {
  if (samples.length === 0) return []
  const [was, now] = [callsIn(before), callsIn(after)]
  const textAt = (calls: typeof was, { sync, call }: Omit<SampleMove, 'id'>) =>
    calls.find((other) => other.sync === sync && other.call === call)?.text
  return samples.flatMap((sample) => {
    const text = textAt(was, sample)
    if (text === textAt(now, sample)) return []
    const place = now.find((other) => other.text === text && textAt(was, other) !== text)
    return place ? [{ id: sample.id, sync: place.sync, call: place.call }] : []
  })
}

/** Every call, with its own settings as text. */
function callsIn(values: unknown): { sync: string; call: string; text: string }[] {
  const own = (key: string, value: unknown) =>
    key === 'calls' || key === 'steps' ? undefined : typeof value === 'bigint' ? String(value) : value
  const below = (path: KeyPath): KeyPath[] =>
    ['calls', 'steps']
      .flatMap((list) => keysAt(values, [...path, list]).map((index) => [...path, list, index]))
      .flatMap((call) => (call.length > DEEPEST ? [] : [call, ...below(call)]))
  return keysAt(values, ['syncs']).flatMap((sync) =>
    below(['syncs', sync]).map((path) => ({
      sync,
      call: callIdOf(path),
      text: JSON.stringify(valueAt(values, path), own),
    })),
  )
}
