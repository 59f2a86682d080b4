import type { ReactNode } from 'react'

export function PaneHeader({ children }: { children: ReactNode }) {
  return <div className="flex h-11 shrink-0 items-center justify-between gap-3 border-b px-4">{children}</div>
}

export function PaneFooter({ children }: { children: ReactNode }) {
  return (
    <div className="flex min-h-8 shrink-0 items-center gap-3 border-t px-4 text-xs text-faint tabular-nums">
      {children}
    </div>
  )
}

export function Section({ title, action, children }: { title: string; action?: ReactNode; children: ReactNode }) {
  return (
    <section aria-label={title} className="flex flex-col gap-3 border-b p-4">
      <div className="flex items-center justify-between gap-3">
        <h2 className="font-semibold">{title}</h2>
        {action}
      </div>
      {children}
    </section>
  )
}
