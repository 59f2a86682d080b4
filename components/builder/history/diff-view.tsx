'use client'
import { structuredPatch } from 'diff'
import { Equal } from 'lucide-react'
import { useMemo } from 'react'
import { EmptyState } from '@/components/ui/empty-state'

const TONES: Record<string, string> = { '+': 'bg-good-wash text-good', '-': 'bg-bad-wash text-bad' }
const MOST_EDITS = 2000

/** The lines that differ, each run with a few around it. */
export function DiffView({ before, after }: { before: string; after: string }) {
  const hunks = useMemo(() => {
    const patch = structuredPatch('', '', before, after, '', '', { context: 4, maxEditLength: MOST_EDITS })
    const marked = (sign: string, text: string) => text.split('\n').map((line) => sign + line)
    // Texts that have little in common are shown whole, one after the other.
    return patch?.hunks ?? [{ newStart: 1, lines: [...marked('-', before), ...marked('+', after)] }]
  }, [before, after])
  if (hunks.length === 0) return <EmptyState icon={<Equal />} title="No differences" />
  return (
    <section
      aria-label="Differences"
      // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls
      tabIndex={0}
      className="min-h-0 flex-1 overflow-auto bg-surface font-mono text-xs leading-5 -outline-offset-2"
    >
      {hunks.map(({ newStart, lines }) => (
        <div key={newStart} className="w-max min-w-full pb-2">
          <p className="mb-1 bg-wash px-4 py-0.5 font-sans text-2xs text-soft">Line {newStart}</p>
          {lines.map((line, index) => (
            <p key={index} className={`px-4 whitespace-pre ${TONES[line.charAt(0)] ?? 'text-soft'}`}>
              {line.startsWith('\\') ? '' : `${line.charAt(0)} ${line.slice(1)}`}
            </p>
          ))}
        </div>
      ))}
    </section>
  )
}
