'use client'
import { ChevronRight } from 'lucide-react'
import { type ReactNode, useState } from 'react'
import { isWithin, summaryOf } from '@/lib/builder/call-sections'
import type { KeyPath } from '@/lib/model/errors'
import { useDraft } from '../../draft'

interface FoldProps {
  title: string
  /** The settings in it are these keys of the object at this path. */
  path: KeyPath
  keys: string[]
  /** What it is for. Shown while nothing in it is set, and it is then a section of its own. */
  purpose?: string
  summary?: string
  children: ReactNode
}

/** Settings that are out of the way until they are wanted. Folded, it says which are in use. */
export function Fold({ title, path, keys, purpose, summary, children }: FoldProps) {
  const { values, problems } = useDraft()
  const isFaulty = problems.some(({ place }) => keys.some((key) => isWithin(place?.path, [...path, key])))
  const [open, setOpen] = useState(isFaulty)
  const inUse = summary ?? summaryOf(values, path, keys)
  return (
    <details
      open={open}
      onToggle={(event) => event.target === event.currentTarget && setOpen(event.currentTarget.open)}
      className={purpose ? 'border-b' : undefined}
    >
      <summary
        className={`flex cursor-pointer list-none items-center gap-1 rounded-sm ${purpose ? 'h-11 px-4 font-semibold -outline-offset-2 hover:bg-canvas' : 'text-xs font-medium text-soft hover:text-ink'}`}
      >
        <ChevronRight className={`transition-transform ${open ? 'rotate-90' : ''} ${purpose ? 'text-faint' : ''}`} />
        <span className="shrink-0">{title}</span>
        {!open && (
          <span className="ml-auto flex min-w-0 items-center gap-1.5 pl-3 font-normal">
            {inUse ? (
              <span className="truncate rounded bg-accent-wash px-1.5 font-mono text-2xs leading-4.5 text-accent">
                {inUse}
              </span>
            ) : (
              <span className="truncate text-xs text-faint">{purpose}</span>
            )}
            {isFaulty && <ProblemDot />}
          </span>
        )}
      </summary>
      {open && <div className={`flex flex-col gap-3 ${purpose ? 'px-4 pt-1 pb-4' : 'mt-3'}`}>{children}</div>}
    </details>
  )
}

export const ProblemDot = () => (
  <span role="img" aria-label="has a problem" className="size-1.5 shrink-0 rounded-full bg-bad" />
)
