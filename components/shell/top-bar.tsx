import Link from 'next/link'
import type { ReactNode } from 'react'
import { UserMenu } from '@/components/access/user-menu'
import { Logo } from './logo'
import { ThemeToggle } from './theme-toggle'

interface TopBarProps {
  /** Where the user is, below the list of sources. */
  place?: string
  nav?: ReactNode
  actions?: ReactNode
}

export function TopBar({ place, nav, actions }: TopBarProps) {
  return (
    <header className="flex h-12 shrink-0 items-center gap-3 border-b bg-surface px-4">
      <Link href="/" className="flex items-center gap-2 rounded-md text-[15px] font-semibold tracking-tight">
        <Logo />
        Inlet
      </Link>
      {place && (
        <nav aria-label="Breadcrumb" className="flex min-w-0 items-center gap-3">
          <Slash />
          <Link href="/sources" className="rounded-sm text-soft hover:text-ink">
            Sources
          </Link>
          <Slash />
          <span title={place} className="truncate font-medium">
            {place}
          </span>
        </nav>
      )}
      {nav}
      <div className="ml-auto flex shrink-0 items-center gap-2">
        {actions}
        <ThemeToggle />
        <UserMenu />
      </div>
    </header>
  )
}

const Slash = () => <span className="h-4 w-px shrink-0 rotate-18 bg-edge" />
