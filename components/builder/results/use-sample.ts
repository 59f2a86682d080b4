import { useMutation } from '@tanstack/react-query'
import { InletError, toProblem } from '@/lib/model/errors'
import { MOST_SAMPLE_BYTES, SAMPLE_TOO_LARGE } from '@/lib/model/sample'
import { useDraft } from '../draft'
import { sendJson, usePreview } from './preview'

/** A file as a request's JSON carries it. */
export async function uploadOf(file: File) {
  if (file.size > MOST_SAMPLE_BYTES) throw new InletError(SAMPLE_TOO_LARGE)
  const url = await new Promise<string>((resolve, reject) => {
    const reader = new FileReader()
    reader.onload = () => resolve(String(reader.result))
    reader.onerror = () => reject(reader.error)
    reader.readAsDataURL(file)
  })
  // Windows labels a CSV file as an Excel workbook.
  const contentType = /\.csv$/i.test(file.name) ? 'text/csv' : file.type
  return { fileName: file.name, contentType, base64: file.size > 0 ? url.slice(url.indexOf(',') + 1) : '' }
}

/** The selected call's uploaded sample. */
export function useSample() {
  const { source } = useDraft()
  const { sync, callId: call, samples, fetchMissing } = usePreview()
  const change = useMutation({
    async mutationFn({ method, file, inUse }: { method: string; file?: File; inUse?: boolean }) {
      const body = { sync, call, inUse, ...(file && (await uploadOf(file))) }
      const result = await sendJson(`/api/sources/${source.id}/samples`, body, { method })
      if (!result.ok) throw new InletError(result.problem)
      fetchMissing('gets')
    },
  })
  return {
    sample: samples.find((sample) => sample.call === call),
    busy: change.isPending,
    problem: change.error ? toProblem(change.error) : undefined,
    attach: (file: File) => change.mutate({ method: 'PUT', file }),
    setInUse: (inUse: boolean) => change.mutate({ method: 'PATCH', inUse }),
    remove: () => change.mutate({ method: 'DELETE' }),
  }
}
