import { z } from 'zod'
import { pageActor } from '@/app/_server/caller'
import { formatTime, ListTable } from '@/components/access/list-table'
import { SettingsPage } from '@/components/access/settings-page'
import { LinkButton } from '@/components/ui/button'
import { listAudit } from '@/lib/access/audit'

export const metadata = { title: 'Audit log' }

const PAGE_SIZE = 100
const entryId = z.coerce.number().pipe(z.int32()).optional().catch(undefined)

export default async function AuditPage({ searchParams }: { searchParams: Promise<{ before?: unknown }> }) {
  const actor = await pageActor('admin')
  const before = entryId.parse((await searchParams).before)
  const entries = await listAudit(PAGE_SIZE + 1, before)
  return (
    <SettingsPage actor={actor} title="Audit log" about="Who changed what, and when. It never holds a secret's value.">
      <ListTable label="Audit log" columns={['When (UTC)', 'Who', 'What', 'Source']}>
        {entries.slice(0, PAGE_SIZE).map(({ id, at, who, token, what, source, details }) => (
          <tr key={id} className="align-top">
            <td className="w-0 whitespace-nowrap text-soft">{formatTime(at)}</td>
            <td className="w-1/4 wrap-anywhere">
              {who}
              {token && <p className="text-xs text-faint">with the token {token}</p>}
            </td>
            <td className="wrap-anywhere">
              <p className="font-medium">{what}</p>
              <p className="text-xs text-faint">{details}</p>
            </td>
            <td title={source ?? undefined} className="w-1/5 max-w-0 truncate text-soft">
              {source}
            </td>
          </tr>
        ))}
      </ListTable>
      <div className="flex justify-end gap-2">
        {before !== undefined && <LinkButton href="/settings/audit">Newest</LinkButton>}
        {entries.length > PAGE_SIZE && <LinkButton href={`?before=${entries[PAGE_SIZE - 1]?.id}`}>Older</LinkButton>}
      </div>
    </SettingsPage>
  )
}
