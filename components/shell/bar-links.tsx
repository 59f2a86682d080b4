import Link from 'next/link'
import type { ComponentProps, ReactNode } from 'react'

/** The tabs of the top bar. */
export function BarLinks({ label, children }: { label: string; children: ReactNode }) {
  return (
    <nav aria-label={label} className="ml-3 flex gap-1">
      {children}
    </nav>
  )
}

export function BarLink({ isCurrent, ...link }: ComponentProps<typeof Link> & { isCurrent: boolean }) {
  return (
    <Link
      {...link}
      aria-current={isCurrent ? 'page' : undefined}
      className="rounded-md px-2.5 py-1 font-medium text-soft hover:text-ink aria-[current]:bg-wash aria-[current]:text-ink"
    />
  )
}
