'use client'
import { SchemaForm } from '@/components/schema-form/schema-form'
import { ConfirmDelete } from '@/components/ui/confirm-delete'
import { Folded } from '@/components/ui/folded'
import { Section } from '@/components/ui/pane'
import { Select } from '@/components/ui/select'
import { CommitField } from '@/components/ui/text-field'
import { firstCall, methodOf } from '@/lib/builder/call'
import { keysAt, renameKey } from '@/lib/builder/edit-yaml'
import { call as callSchema } from '@/lib/model/schema/call'
import { useDraft } from '../draft'
import { TARGETS } from '../picking'
import { useSelection } from '../use-selection'
import { useTable } from '../use-table'
import { ConnectionChoice } from './connection-choice'
import { PagingForm } from './paging-form'
import { PathSetting, TextSetting } from './settings'
import { TableForm } from './table-form'

const METHODS = [
  { id: 'GET', label: 'GET' },
  { id: 'POST', label: 'POST' },
]

export function SyncForm({ sync }: { sync: string }) {
  const { values, set, change, save } = useDraft()
  const { select } = useSelection()
  const call = firstCall(sync)
  const table = useTable(call)
  const syncs = keysAt(values, ['syncs'])
  const connections = keysAt(values, ['connections'])
  const method = methodOf(values, call)
  const hasOtherCalls = keysAt(values, call.slice(0, -1)).length > 1 || keysAt(values, call).includes('calls')

  function rename(name: string) {
    if (table.name === sync) table.setName(name)
    change((text) => renameKey(text, ['syncs', sync], name))
    select({ sync: name }, 'replaceState')
  }

  function remove() {
    set(['syncs', sync], undefined)
    select({ sync: syncs.find((name) => name !== sync) }, 'replaceState')
    void save()
  }

  return (
    <>
      <Section title="Request">
        {connections.length > 0 && <ConnectionChoice path={[...call, 'connection']} />}
        <div className="flex gap-1.5">
          <Select
            label="Method"
            className="w-22"
            options={METHODS}
            value={method}
            onChange={(id) => set([...call, 'method'], id)}
          />
          <TextSetting label="Path" placeholder="/orders" path={[...call, 'path']} />
        </div>
        <SchemaForm schema={callSchema} path={call} keys={['query']} />
        {(method !== 'GET' || keysAt(values, call).includes('json')) && (
          <SchemaForm schema={callSchema} path={call} keys={['json']} />
        )}
        <PathSetting label="Records path" placeholder="The whole response" call={call} target={TARGETS.records} />
        {hasOtherCalls && (
          <p className="text-xs text-faint">This is the sync's first call. The others are in the YAML.</p>
        )}
      </Section>
      <Section title="Paging">
        <PagingForm call={call} />
      </Section>
      <Section title="Table">
        <TableForm call={call} />
      </Section>
      <div className="flex flex-col gap-4 p-4">
        <Folded title="Name and headers" startOpen={keysAt(values, call).includes('headers')}>
          <CommitField
            code
            label="Sync name"
            value={sync}
            refuse={(name) =>
              name === '' ? 'A sync needs a name.' : syncs.includes(name) ? 'Another sync has this name.' : undefined
            }
            onCommit={rename}
          />
          <SchemaForm schema={callSchema} path={call} keys={['headers']} />
        </Folded>
        <ConfirmDelete label="Delete sync" question={`Delete the sync ${sync}?`} onConfirm={remove}>
          It is taken out of the source. The table that it loaded stays in the database.
        </ConfirmDelete>
      </div>
    </>
  )
}
