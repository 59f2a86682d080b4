import { MOST_RECORDED_BYTES, newRecording, type Recording } from '../engine/replay/recording'
import { processWide } from '../system/process-wide'

const IDLE_MILLISECONDS = 30 * 60_000
const MOST_RECORDINGS = 50
const MOST_TAKES = 500
const MOST_BYTES = 1.5 * MOST_RECORDED_BYTES

const recordings = processWide('recordings', () => new Map<string, { recording: Recording; timer: NodeJS.Timeout }>())

/** What previews of a sync have fetched. To make room, those that were used longest ago are forgotten. */
export function recordingOf(sourceId: string, sync: string, { fresh = false, mayGrow = false } = {}): Recording {
  const key = `${sourceId} ${sync}`
  const known = forget(key)
  const isFull = known && (known.takes.size >= MOST_TAKES || known.bytes >= MOST_RECORDED_BYTES)
  const recording = known && !fresh && !(mayGrow && isFull) ? known : newRecording()
  let bytes = [...recordings.values()].reduce((sum, other) => sum + other.recording.bytes, recording.bytes)
  for (const oldest of recordings.keys()) {
    if (bytes <= MOST_BYTES && recordings.size < MOST_RECORDINGS) break
    bytes -= forget(oldest)?.bytes ?? 0
  }
  recordings.set(key, { recording, timer: setTimeout(forget, IDLE_MILLISECONDS, key).unref() })
  return recording
}

function forget(key: string): Recording | undefined {
  const entry = recordings.get(key)
  clearTimeout(entry?.timer)
  recordings.delete(key)
  return entry?.recording
}
