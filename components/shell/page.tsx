import type { ReactNode } from 'react'
import { TopBar, type TopBarProps } from './top-bar'

/** The frame of a page that is one scrolling column. */
export function Page({ children, ...bar }: TopBarProps & { children: ReactNode }) {
  return (
    <>
      <TopBar {...bar} />
      <main className="min-h-0 flex-1 overflow-y-auto">
        <div className="mx-auto flex min-h-full max-w-5xl flex-col px-6 py-10">{children}</div>
      </main>
    </>
  )
}
