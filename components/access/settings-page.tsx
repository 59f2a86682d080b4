import { KeyRound, ScrollText, UserRound, UsersRound } from 'lucide-react'
import Link from 'next/link'
import type { ReactNode } from 'react'
import { Page } from '@/components/shell/page'
import { type Actor, allows } from '@/lib/access/roles'

const SECTIONS = [
  { title: 'Account', path: '', icon: <UserRound />, needs: 'viewer' },
  { title: 'API tokens', path: '/tokens', icon: <KeyRound />, needs: 'viewer' },
  { title: 'Users', path: '/users', icon: <UsersRound />, needs: 'admin' },
  { title: 'Audit log', path: '/audit', icon: <ScrollText />, needs: 'admin' },
] as const

interface SettingsPageProps {
  actor: Actor
  title: (typeof SECTIONS)[number]['title']
  about: ReactNode
  action?: ReactNode
  children: ReactNode
}

export function SettingsPage({ actor, title, about, action, children }: SettingsPageProps) {
  return (
    <Page>
      <div className="flex flex-col gap-8 md:flex-row">
        <nav aria-label="Settings" className="flex shrink-0 flex-wrap gap-0.5 md:w-40 md:flex-col">
          {SECTIONS.filter(({ needs }) => allows(actor.role, needs)).map((section) => (
            <Link
              key={section.path}
              href={`/settings${section.path}`}
              aria-current={section.title === title ? 'page' : undefined}
              className="flex h-8 items-center gap-2 rounded-md px-2.5 font-medium text-soft hover:text-ink aria-[current]:bg-wash aria-[current]:text-ink"
            >
              {section.icon}
              {section.title}
            </Link>
          ))}
        </nav>
        <div className="flex min-w-0 flex-1 flex-col gap-5">
          <div className="flex items-start gap-4">
            <div className="flex-1">
              <h1 className="text-xl font-semibold tracking-tight">{title}</h1>
              <p className="mt-0.5 text-soft">{about}</p>
            </div>
            {action}
          </div>
          {children}
        </div>
      </div>
    </Page>
  )
}
