import type { ReactNode } from 'react'
import { BarLink, BarLinks } from './bar-links'
import { TopBar } from './top-bar'

export const COLUMN = 'mx-auto flex min-h-full max-w-6xl flex-col gap-4 px-6 py-8'

const LISTS = [
  { label: 'Syncs', href: '/' },
  { label: 'Sources', href: '/sources' },
] as const

interface PageProps {
  current?: (typeof LISTS)[number]['label']
  /** For a page below the list of sources, which has a breadcrumb in place of the tabs. */
  place?: string
  children: ReactNode
}

/** The frame of a page that is one scrolling column. */
export function Page({ current, place, children }: PageProps) {
  const nav = (
    <BarLinks label="Main">
      {LISTS.map(({ label, href }) => (
        <BarLink key={href} href={href} prefetch={false} isCurrent={label === current}>
          {label}
        </BarLink>
      ))}
    </BarLinks>
  )
  return (
    <>
      <TopBar place={place} nav={!place && nav} />
      <main className="min-h-0 flex-1 overflow-y-auto">
        <div className={COLUMN}>{children}</div>
      </main>
    </>
  )
}
