import { KeyRound, ScrollText, UserRound, UsersRound } from 'lucide-react'
import Link from 'next/link'
import type { ReactNode } from 'react'
import { Page } from '@/components/shell/page'
import { Title } from '@/components/ui/card'
import { sideLinkClasses } from '@/components/ui/sidebar'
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
        <nav aria-label="Settings" className="flex shrink-0 flex-wrap gap-0.5 md:w-44 md:flex-col">
          {SECTIONS.filter(({ needs }) => allows(actor.role, needs)).map((section) => (
            <Link
              key={section.path}
              href={`/settings${section.path}`}
              aria-current={section.title === title}
              className={sideLinkClasses}
            >
              {section.icon}
              {section.title}
            </Link>
          ))}
        </nav>
        <div className="flex min-w-0 flex-1 flex-col gap-4">
          <Title title={title} detail={about}>
            {action}
          </Title>
          {children}
        </div>
      </div>
    </Page>
  )
}
