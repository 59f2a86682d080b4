import type { ComponentProps, ReactNode } from 'react'
import { COLUMN } from './page'
import { SourceBar } from './source-bar'

type SourcePageProps = ComponentProps<typeof SourceBar> & { sidebar?: ReactNode; children: ReactNode }

/** The frame of a source's page that is one scrolling column of cards. */
export function SourcePage({ sidebar, children, ...bar }: SourcePageProps) {
  return (
    <>
      <SourceBar {...bar} />
      <main className="flex min-h-0 flex-1">
        {sidebar}
        <div className="relative min-w-0 flex-1 overflow-y-auto">
          <div className={COLUMN}>{children}</div>
        </div>
      </main>
    </>
  )
}
