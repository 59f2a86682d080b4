'use client'
import { Database, KeyRound, Plug, Plus, Repeat } from 'lucide-react'
import type { ReactNode } from 'react'
import { RunIcon } from '@/components/runs/run-status'
import { InsecureBadge } from '@/components/sources/insecure-badge'
import { Badge } from '@/components/ui/badge'
import { Sidebar, SidebarHeading, sideLinkClasses } from '@/components/ui/sidebar'
import { connectionPath, isInsecure } from '@/lib/builder/connections'
import { keysAt, valueAt } from '@/lib/builder/edit-yaml'
import { unusedName } from '@/lib/builder/names'
import { secretsIn } from '@/lib/builder/secrets'
import type { RunView } from '@/lib/jobs/views'
import type { KeyPath } from '@/lib/model/errors'
import { AddSync } from './add-sync'
import { useDraft } from './draft'
import { type Selection, useSelection } from './use-selection'
import { useWithheld } from './withheld'

const idOf = ({ sync, connection, page }: Selection) => JSON.stringify([sync, connection, page])

function ownerOf([first, name]: KeyPath = []): Selection {
  if (first === 'syncs') return { sync: String(name) }
  if (first === 'destination' || first === 'fileStorage') return { page: 'destination' }
  return first === 'connections' ? { connection: String(name) } : {}
}

export function Outline({ selected, runs }: { selected: Selection; runs: RunView[] }) {
  const { source, text, values, readable, problems, set } = useDraft()
  const { select } = useSelection()
  const withheld = useWithheld()
  const connections = keysAt(values, ['connections'])
  const faulty = new Set(problems.map(({ place }) => idOf(ownerOf(place?.path))))
  const needed = secretsIn(text).filter((name) => withheld.has(name) || !source.secrets.includes(name))

  const item = (target: Selection, icon: ReactNode, label: string, status: ReactNode) => (
    <button
      key={idOf(target)}
      type="button"
      aria-current={idOf(target) === idOf(selected)}
      className={sideLinkClasses}
      onClick={() => select(target)}
    >
      {icon}
      <span className="flex-1 truncate">{label}</span>
      {readable && faulty.has(idOf(target)) && (
        <span role="img" aria-label="has a problem" className="size-1.5 shrink-0 rounded-full bg-bad" />
      )}
      {status}
    </button>
  )

  function addConnection() {
    const connection = unusedName('other', connections)
    // It starts at the same address, for which the stored secrets hold.
    const url = String(valueAt(values, ['url']) ?? '')
    set(connectionPath(connection), { url: url.includes('vars.') ? '' : url })
    select({ connection })
  }

  return (
    <Sidebar label="Outline">
      {[undefined, ...connections].map((connection) =>
        item({ connection }, <Plug />, connection ?? 'Connection', isInsecure(values, connection) && <InsecureBadge />),
      )}
      <button
        type="button"
        disabled={!readable}
        className={`${sideLinkClasses} disabled:opacity-45`}
        onClick={addConnection}
      >
        <Plus />
        Add connection
      </button>
      {item(
        { page: 'secrets' },
        <KeyRound />,
        'Secrets',
        needed.length > 0 && <Badge tone="warn">{needed.length} to enter</Badge>,
      )}
      {item({ page: 'destination' }, <Database />, 'Destination', null)}
      <SidebarHeading>Syncs</SidebarHeading>
      {keysAt(values, ['syncs']).map((sync) => {
        const run = runs.find((run) => run.sync === sync)
        return item({ sync }, <Repeat />, sync, run && <RunIcon status={run.status} />)
      })}
      <AddSync />
    </Sidebar>
  )
}
