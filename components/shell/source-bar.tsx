import type { ReactNode } from 'react'
import { OnlyFor } from '@/components/access/actor'
import { BarLink, BarLinks } from './bar-links'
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
    <BarLinks label="Source">
      {PAGES.map(({ id, label, path }) => (
        <OnlyFor key={id} atLeast={id === 'sql' ? 'editor' : 'viewer'}>
          <BarLink href={`/sources/${source.id}${path}`} isCurrent={id === current}>
            {label}
          </BarLink>
        </OnlyFor>
      ))}
    </BarLinks>
  )
  return <TopBar place={source.name} nav={nav} actions={actions} />
}
