'use client'
import { Plus } from 'lucide-react'
import { type SubmitEvent, useState } from 'react'
import { Button as AriaButton, Dialog, DialogTrigger, Popover } from 'react-aria-components'
import { Button } from '@/components/ui/button'
import { sideLinkClasses } from '@/components/ui/sidebar'
import { TextField } from '@/components/ui/text-field'
import { keysAt, valueAt } from '@/lib/builder/edit-yaml'
import { readCall, writeSync } from '@/lib/builder/from-url'
import { unusedName } from '@/lib/builder/names'
import { FoundSecrets, secretsIn } from '@/lib/builder/secrets'
import { useDraft } from './draft'
import { useSecrets } from './use-secrets'
import { useSelection } from './use-selection'

export function AddSync() {
  const { text, values, readable, set } = useDraft()
  const { store } = useSecrets()
  const { select } = useSelection()
  const [isOpen, setOpen] = useState(false)
  const [typed, setTyped] = useState('')
  const found = new FoundSecrets(secretsIn(text))
  const call = readCall(typed.trim(), String(valueAt(values, ['url'])), found)
  const name = call?.path ? unusedName(call.sync, keysAt(values, ['syncs'])) : undefined

  function add(event: SubmitEvent) {
    event.preventDefault()
    if (!call || !name) return
    store(found.values)
    set(['syncs', name], writeSync({ ...call, sync: name }))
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
              hint={name ? `Loads the table ${name}.` : 'What comes after the base URL, or a whole URL.'}
              error={call ? undefined : 'This is not under the base URL. For another API, make a new source.'}
              value={typed}
              onChange={setTyped}
              action={
                <Button type="submit" variant="primary" isDisabled={!name}>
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
