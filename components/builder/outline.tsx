'use client'
import { Plug, Repeat } from 'lucide-react'
import type { ReactNode } from 'react'
import { RunIcon } from '@/components/runs/run-status'
import { Sidebar, SidebarHeading, sideLinkClasses } from '@/components/ui/sidebar'
import { keysAt } from '@/lib/builder/edit-yaml'
import type { RunView } from '@/lib/jobs/views'
import { AddSync } from './add-sync'
import { useDraft } from './draft'
import { useSelection } from './use-selection'

export function Outline({ sync, runs }: { sync?: string; runs: RunView[] }) {
  const { values, readable, problems } = useDraft()
  const { select } = useSelection()
  const syncs = keysAt(values, ['syncs'])
  const faulty = new Set(problems.map(({ place }) => (place?.path[0] === 'syncs' ? place.path[1] : undefined)))

  const item = (name: string | undefined, icon: ReactNode) => {
    const run = runs.find((run) => run.sync === name)
    return (
      <button
        key={name}
        type="button"
        aria-current={name === sync}
        className={sideLinkClasses}
        onClick={() => select({ sync: name })}
      >
        {icon}
        <span className="flex-1 truncate">{name ?? 'Connection'}</span>
        {readable && faulty.has(name) && (
          <span role="img" aria-label="has a problem" className="size-1.5 rounded-full bg-bad" />
        )}
        {run && <RunIcon status={run.status} />}
      </button>
    )
  }

  return (
    <Sidebar label="Outline">
      {item(undefined, <Plug />)}
      <SidebarHeading>Syncs</SidebarHeading>
      {syncs.map((name) => item(name, <Repeat />))}
      <AddSync />
    </Sidebar>
  )
}
