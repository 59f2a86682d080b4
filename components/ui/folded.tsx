'use client'
import { ChevronRight } from 'lucide-react'
import { type ReactNode, type SyntheticEvent, useState } from 'react'

interface FoldedProps {
  title: string
  startOpen?: boolean
  /** Draws the content only while it is open, so that hidden fields cost nothing at each keystroke. */
  lazy?: boolean
  onToggle?(open: boolean): void
  children: ReactNode
}

/** Uncommon options, out of the way until they are wanted. */
export function Folded({ title, startOpen, lazy, onToggle, children }: FoldedProps) {
  const [open, setOpen] = useState(startOpen)
  function toggle({ target, currentTarget }: SyntheticEvent<HTMLDetailsElement>) {
    if (target !== currentTarget) return
    setOpen(currentTarget.open)
    onToggle?.(currentTarget.open)
  }
  return (
    <details open={open} onToggle={toggle}>
      <summary className="flex w-fit cursor-pointer list-none items-center gap-1 rounded-sm text-xs font-medium text-soft hover:text-ink">
        <ChevronRight className={`transition-transform ${open ? 'rotate-90' : ''}`} />
        {title}
      </summary>
      {(open || !lazy) && <div className="mt-3 flex flex-col gap-3">{children}</div>}
    </details>
  )
}
