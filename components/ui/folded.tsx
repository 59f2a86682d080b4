'use client'
import { ChevronRight } from 'lucide-react'
import { type ReactNode, useState } from 'react'

/** Uncommon options, out of the way until they are wanted. */
export function Folded({ title, startOpen, children }: { title: string; startOpen?: boolean; children: ReactNode }) {
  const [open] = useState(startOpen)
  return (
    <details open={open} className="group">
      <summary className="flex w-fit cursor-pointer list-none items-center gap-1 rounded-sm text-xs font-medium text-soft hover:text-ink">
        <ChevronRight className="transition-transform group-open:rotate-90" />
        {title}
      </summary>
      <div className="mt-3 flex flex-col gap-3">{children}</div>
    </details>
  )
}
