import Link from 'next/link'
import type { ReactNode } from 'react'
import { OnlyFor } from '@/components/access/actor'
import { TopBar } from './top-bar'

const PAGES = [
  { id: 'build', label: 'Build', path: '' },
  { id: 'runs', label: 'Runs', path: '/runs' },
  { id: 'data', label: 'Data', path: '/data' },
  { id: 'sql', label: 'SQL', path: '/sql' },
  { id: 'files', label: 'Files', path: '/files' },
  { id: 'environments', label: 'Environments', path: '/environments' },
] as const

interface SourceBarProps {
  source: { id: string; name: string }
  current: (typeof PAGES)[number]['id']
  actions?: ReactNode
}

export function SourceBar({ source, current, actions }: SourceBarProps) {
  const nav = (
    <nav aria-label="Source" className="ml-3 flex gap-1">
      {PAGES.map(({ id, label, path }) => (
        <OnlyFor key={id} atLeast={id === 'sql' ? 'editor' : 'viewer'}>
          <Link
            href={`/sources/${source.id}${path}`}
            aria-current={id === current ? 'page' : undefined}
            className="rounded-md px-2.5 py-1 font-medium text-soft hover:text-ink aria-[current]:bg-wash aria-[current]:text-ink"
          >
            {label}
          </Link>
        </OnlyFor>
      ))}
    </nav>
  )
  return <TopBar place={source.name} nav={nav} actions={actions} />
}
