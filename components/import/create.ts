import { createFromImport } from '@/app/sources/actions'
import { fetchResult, type Result } from '@/lib/builder/result'
import type { Need, Review } from '@/lib/builder/review-import'
import type { ImportOptions, InputFile } from '@/lib/importers/importer'
import type { Problem } from '@/lib/model/errors'

export type Values = Record<string, string>

interface Asked extends ImportOptions {
  files: InputFile[]
  assignments?: string
}

export const fetchReview = (asked: Asked, signal?: AbortSignal) =>
  fetchResult<Review>('/api/import', {
    method: 'POST',
    headers: { 'content-type': 'application/json' },
    body: JSON.stringify(asked),
    signal,
  })

const answered = (needs: Need[] = [], values: Values) =>
  Object.fromEntries(
    Object.entries(values).filter(([name, value]) => value && needs.some((need) => need.name === name)),
  )

interface Entered {
  asked: Asked
  shown: Review
  name: string
  secrets: Values
  params: Values
}

/** Gives the address of the new source. */
export async function create({ asked, shown, name, secrets, params }: Entered): Promise<Result<string>> {
  const given = answered(shown.source?.needs.params, params)
  // A value such as $bizdate means something to the tool that the files are from, so it is converted with them.
  const isConverted = Object.values(given).some((value) => value.includes('$'))
  const result = isConverted ? await fetchReview({ ...asked, params: given }) : ({ ok: true, value: shown } as const)
  if (!result.ok) return result
  const { source, problems, omitted } = result.value
  const unseen = omitted.find(({ message }) => !shown.omitted.some((seen) => seen.message === message))
  if (!source || unseen) return { ok: false, problem: (problems[0] ?? unseen) as Problem }
  return createFromImport({
    text: source.text,
    name,
    secrets: { ...source.secrets, ...answered(source.needs.secrets, secrets) },
    params: answered(source.needs.params, params),
    unscheduled: omitted.length > 0,
  })
}
