import type { ReactNode } from 'react'

export const CARD = 'overflow-hidden rounded-xl border bg-surface shadow-control'
/** For a plain table that fills a card, with columns as wide as their content. */
export const FLUID_TABLE =
  'w-full text-left tabular-nums [&_tbody_tr]:border-t [&_td]:px-4 [&_td]:py-2 [&_th]:bg-canvas [&_th]:px-4 [&_th]:py-1.5 [&_th]:text-xs [&_th]:font-medium [&_th]:text-faint'
/** The same, with columns as wide as their headings say. */
export const TABLE = `${FLUID_TABLE} table-fixed`
/** For a link that makes its whole positioned row clickable. */
export const ROW_LINK = 'font-medium after:absolute after:inset-0'
export const TEXT_LINK =
  'rounded-sm text-accent underline decoration-accent/40 underline-offset-2 hover:decoration-accent'

export function Card({ title, aside, children }: { title: string; aside?: ReactNode; children: ReactNode }) {
  return (
    <section aria-label={title} className={`${CARD} flex min-w-0 shrink-0 flex-col`}>
      <div className="flex min-h-11 items-center gap-3 border-b px-4 py-1.5">
        <h2 className="mr-auto shrink-0 font-semibold">{title}</h2>
        {aside}
      </div>
      {children}
    </section>
  )
}

export const CardNote = ({ children }: { children: ReactNode }) => <p className="px-4 py-5 text-soft">{children}</p>

export function Figures({ figures }: { figures: Record<string, ReactNode> }) {
  return (
    <dl className={`${CARD} grid shrink-0 auto-cols-fr grid-flow-col divide-x`}>
      {Object.entries(figures).map(([label, value]) => (
        <div key={label} className="min-w-0 px-4 py-3">
          <dt className="text-xs text-faint">{label}</dt>
          <dd className="mt-0.5 truncate text-lg font-semibold tracking-tight tabular-nums">{value}</dd>
        </div>
      ))}
    </dl>
  )
}

export function Title({ title, detail, children }: { title: ReactNode; detail: ReactNode; children?: ReactNode }) {
  return (
    <div className="mb-1 flex flex-wrap items-start gap-2">
      <div className="min-w-64 flex-1">
        <h1 className="flex items-center gap-2 text-xl font-semibold tracking-tight wrap-anywhere *:[svg]:size-5">
          {title}
        </h1>
        <p className="mt-0.5 text-soft wrap-anywhere">{detail}</p>
      </div>
      {children}
    </div>
  )
}
