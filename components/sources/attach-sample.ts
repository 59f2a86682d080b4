import { sendJson } from '@/components/builder/results/preview'
import { uploadOf } from '@/components/builder/results/use-sample'
import type { Problem } from '@/lib/model/errors'
import { MOST_SAMPLE_BYTES, SAMPLE_TOO_LARGE } from '@/lib/model/sample'

/** Asked before anything is created, so that a bad file leaves nothing behind. */
export function refuseSample({ name, size }: File): Problem | undefined {
  if (size === 0) return { code: 'usage', message: `${name} is empty.`, fix: 'Choose a file that holds a response.' }
  return size > MOST_SAMPLE_BYTES ? SAMPLE_TOO_LARGE : undefined
}

/** Makes the file the response of a sync's first call. */
export async function attachSample(sourceId: string, sync: string, file: File) {
  const body = { sync, call: 'calls.0', ...(await uploadOf(file)) }
  return sendJson<void>(`/api/sources/${sourceId}/samples`, body, { method: 'PUT' })
}
