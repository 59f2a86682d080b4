'use client'
import { Plus } from 'lucide-react'
import { useState } from 'react'
import { Button as AriaButton, Dialog, DialogTrigger, Popover } from 'react-aria-components'
import { attachSample } from '@/components/sources/attach-sample'
import { PasteForm } from '@/components/sources/paste-form'
import { sideLinkClasses } from '@/components/ui/sidebar'
import { firstCall } from '@/lib/builder/call'
import { keysAt, setValue } from '@/lib/builder/edit-yaml'
import { unusedName } from '@/lib/builder/names'
import type { Placed } from '@/lib/builder/place-pasted'
import { tablesIn } from '@/lib/builder/roles'
import { useDraft } from './draft'
import { useSecrets } from './use-secrets'
import { useSelection } from './use-selection'

export function AddSync() {
  const { source, values, readable, change } = useDraft()
  const { store } = useSecrets()
  const { select } = useSelection()
  const [isOpen, setOpen] = useState(false)
  const nameOf = ({ endpoint }: Placed) =>
    unusedName(endpoint.sync, [...keysAt(values, ['syncs']), ...tablesIn(values)])

  async function add(placed: Placed, file?: File) {
    const name = nameOf(placed)
    const attached = file && (await attachSample(source.id, name, file))
    if (attached && !attached.ok) return attached.problem
    change(() => setValue(placed.write(firstCall(name)), [...firstCall(name), 'table'], { name }))
    store(placed.endpoint.secrets)
    select({ sync: name })
    setOpen(false)
  }

  return (
    <DialogTrigger isOpen={isOpen} onOpenChange={setOpen}>
      <AriaButton isDisabled={!readable} className={`${sideLinkClasses} disabled:opacity-45`}>
        <Plus />
        Add sync
      </AriaButton>
      <Popover placement="right top" className="w-120 overflow-y-auto rounded-xl border bg-raised p-4 shadow-overlay">
        <Dialog aria-label="Add sync" className="outline-none">
          <PasteForm
            takesSample
            action="Add"
            hint={(placed) => (placed ? `Loads the table ${nameOf(placed)}.` : 'A path goes after the base URL.')}
            onSubmit={add}
          />
        </Dialog>
      </Popover>
    </DialogTrigger>
  )
}
