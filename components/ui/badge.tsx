import type { ReactNode } from 'react'

const TONES = {
  plain: 'bg-wash text-soft',
  accent: 'bg-accent-wash text-accent',
  warn: 'bg-warn-wash text-warn',
  bad: 'bg-bad-wash text-bad',
}

export function Badge({ tone = 'plain', children }: { tone?: keyof typeof TONES; children: ReactNode }) {
  return (
    <span
      className={`inline-flex h-4.5 shrink-0 items-center gap-1 rounded px-1.5 font-sans text-2xs font-medium ${TONES[tone]}`}
    >
      {children}
    </span>
  )
}
