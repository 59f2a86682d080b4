import type { ReactNode } from 'react'

/** A region that the keyboard can scroll too. */
export function Scroller({ label, className, children }: { label: string; className: string; children: ReactNode }) {
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: focus is what lets the keyboard scroll it
    <section tabIndex={0} aria-label={label} className={`relative overflow-y-auto -outline-offset-2 ${className}`}>
      {children}
    </section>
  )
}
