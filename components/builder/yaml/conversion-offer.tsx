'use client'
import { useMutation } from '@tanstack/react-query'
import { WandSparkles } from 'lucide-react'
import { Button } from '@/components/ui/button'
import { count } from '@/components/ui/format'
import { ProblemNotice } from '@/components/ui/notice'
import type { Converted } from '@/lib/builder/convert-pasted'
import { formatOf, TITLES } from '@/lib/importers/registry'
import { InletError, toProblem } from '@/lib/model/errors'
import { useDraft } from '../draft'
import { sendJson } from '../results/preview'
import { useSecrets } from '../use-secrets'
import { useSelection } from '../use-selection'

/** Text in another tool's format, and the draft before and after it was pasted. */
export interface Paste {
  pasted: string
  before: string
  after: string
}

export function ConversionOffer({ paste, onClose }: { paste: Paste; onClose(): void }) {
  const { source, text, change } = useDraft()
  const { store } = useSecrets()
  const { select } = useSelection()
  const convert = useMutation({
    async mutationFn() {
      const body = { text: paste.before, pasted: paste.pasted }
      const result = await sendJson<Converted>(`/api/sources/${source.id}/convert`, body)
      if (!result.ok) throw new InletError(result.problem)
      change(() => result.value.text)
      store(result.value.secrets)
      select({ sync: result.value.syncs[0] }, 'replaceState')
      return result.value
    },
  })
  const done = convert.data
  // Converting starts from the text before the paste, so it would drop any edit since.
  if (!done && text !== paste.after) return null
  return (
    <section aria-label="Conversion" className="flex shrink-0 flex-col gap-2 border-b bg-accent-wash px-4 py-2 text-xs">
      <div className="flex items-center gap-2">
        <WandSparkles className="text-accent" />
        <p role="status" className="flex-1">
          {done
            ? `Converted, with ${count(done.syncs.length, 'sync')} and ${count(Object.keys(done.secrets).length, 'secret')}.`
            : `Recognised: ${TITLES[formatOf({ name: '', text: paste.pasted }) ?? 'inlet']}. Converting adds its syncs to this source, and takes its connection if it has one.`}
        </p>
        {!done && (
          <Button size="small" variant="primary" isPending={convert.isPending} onPress={() => convert.mutate()}>
            Convert
          </Button>
        )}
        <Button size="small" variant="quiet" onPress={onClose}>
          {done ? 'Close' : 'Leave it'}
        </Button>
      </div>
      {convert.error && <ProblemNotice problem={toProblem(convert.error)} />}
      {done && done.notes.length > 0 && (
        <ul aria-label="Notes" className="max-h-32 list-disc overflow-y-auto pl-9 text-soft">
          {done.notes.map(({ message, fix, place }, index) => (
            <li key={index}>
              Pasted line {place?.line}: {message} {fix}
            </li>
          ))}
        </ul>
      )}
    </section>
  )
}
