'use client'
import { EnvironmentSettings } from '@/components/environments/environment-settings'
import { ScheduleControl } from '@/components/schedule/schedule-control'
import { SchemaForm } from '@/components/schema-form/schema-form'
import { ConfirmDelete } from '@/components/ui/confirm-delete'
import { Section } from '@/components/ui/pane'
import { CommitField } from '@/components/ui/text-field'
import { source, sync as syncSchema } from '@/lib/model/schema/source'
import { useArranging } from '../outline/use-arranging'

const GROUPS = {
  Schedule: ['schedule', 'timezone'],
  'Other syncs': ['after', 'groups'],
  Alerts: ['notify'],
  Parameters: ['params'],
  State: ['state'],
}
const placed = ['calls', ...Object.values(GROUPS).flat()]
const OTHERS = Object.keys(syncSchema.shape).filter((key) => !placed.includes(key))

export function SyncSettings({ sync }: { sync: string }) {
  const { renameSync, refuseSyncName, remove } = useArranging()
  const path = ['syncs', sync]
  return (
    <>
      <Section title="Sync">
        <CommitField
          code
          label="Sync name"
          hint="Its runs and its saved position are kept under this name."
          value={sync}
          refuse={refuseSyncName}
          onCommit={(name) => renameSync(sync, name)}
        />
        <SchemaForm schema={syncSchema} path={path} keys={OTHERS} />
      </Section>
      {Object.entries(GROUPS).map(([title, keys]) => (
        <Section key={title} title={title}>
          {title === 'Schedule' ? (
            <ScheduleControl sync={sync} />
          ) : (
            <SchemaForm schema={syncSchema} path={path} keys={keys} />
          )}
        </Section>
      ))}
      <div className="flex flex-col p-4">
        <ConfirmDelete label="Delete sync" question={`Delete the sync ${sync}?`} onConfirm={() => remove(path)}>
          It is taken out of the draft. The table that it loaded stays in the database.
        </ConfirmDelete>
      </div>
    </>
  )
}

/** What holds for the source as a whole, beside its connections. */
export function SourceSettings() {
  return (
    <>
      <Section title="Shared values">
        <p className="text-soft">
          A parameter is a value that several calls share, such as an account or a start date. A sync can give it
          another value.
        </p>
        <SchemaForm schema={source} path={[]} keys={['params']} />
      </Section>
      <Section title="Source">
        <SchemaForm schema={source} path={[]} keys={['name', 'description', 'notify']} />
      </Section>
      <EnvironmentSettings />
    </>
  )
}
