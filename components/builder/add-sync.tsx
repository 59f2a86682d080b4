'use client'
import { Plus } from 'lucide-react'
import { type SubmitEvent, useState } from 'react'
import { Button as AriaButton, Dialog, DialogTrigger, Popover } from 'react-aria-components'
import { Button } from '@/components/ui/button'
import { sideLinkClasses } from '@/components/ui/sidebar'
import { TextField } from '@/components/ui/text-field'
import { keysAt } from '@/lib/builder/edit-yaml'
import { syncNameOf, unusedName } from '@/lib/builder/from-url'
import { useDraft } from './draft'
import { useSelection } from './use-selection'

export function AddSync() {
  const { values, readable, set } = useDraft()
  const { select } = useSelection()
  const [isOpen, setOpen] = useState(false)
  const [typed, setTyped] = useState('')
  const path = typed.trim()
  const name = unusedName(syncNameOf(path), keysAt(values, ['syncs']))

  function add(event: SubmitEvent) {
    event.preventDefault()
    set(['syncs', name], { calls: [{ path, table: { name } }] })
    select({ sync: name })
    setOpen(false)
    setTyped('')
  }

  return (
    <DialogTrigger isOpen={isOpen} onOpenChange={setOpen}>
      <AriaButton isDisabled={!readable} className={`${sideLinkClasses} disabled:opacity-45`}>
        <Plus />
        Add sync
      </AriaButton>
      <Popover placement="bottom start" className="w-80 rounded-xl border bg-raised p-4 shadow-overlay">
        <Dialog aria-label="Add sync" className="outline-none">
          <form onSubmit={add}>
            <TextField
              code
              autoFocus
              label="Endpoint path"
              placeholder="/customers"
              hint={path ? `Loads the table ${name}.` : 'What comes after the base URL.'}
              value={typed}
              onChange={setTyped}
              action={
                <Button type="submit" variant="primary" isDisabled={!path}>
                  Add
                </Button>
              }
            />
          </form>
        </Dialog>
      </Popover>
    </DialogTrigger>
  )
}
