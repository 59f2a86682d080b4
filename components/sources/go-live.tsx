'use client'
import { Globe } from 'lucide-react'
import { Dialog, DialogTrigger, Popover } from 'react-aria-components'
import { useDraft } from '@/components/builder/draft'
import { usePreview } from '@/components/builder/results/preview'
import { useSample } from '@/components/builder/results/use-sample'
import { useSecrets } from '@/components/builder/use-secrets'
import { Button } from '@/components/ui/button'
import type { Placed } from '@/lib/builder/place-pasted'
import { PasteForm } from './paste-form'

/** Gives a call that was built on a sample its real request, and switches to that. */
export function GoLive() {
  const { change, readable } = useDraft()
  const { call } = usePreview()
  const { store } = useSecrets()
  const { setInUse } = useSample()

  async function connect(placed: Placed) {
    change(() => placed.write(call))
    store(placed.endpoint.secrets)
    setInUse(false)
    return undefined
  }

  return (
    <DialogTrigger>
      <Button size="small" icon={<Globe />} isDisabled={!readable}>
        Connect the API
      </Button>
      <Popover placement="bottom end" className="w-120 overflow-y-auto rounded-xl border bg-raised p-4 shadow-overlay">
        <Dialog aria-label="Connect the API" className="outline-none">
          <PasteForm
            action="Connect"
            hint={() => 'The records, the key and the columns stay as they are.'}
            onSubmit={connect}
          />
        </Dialog>
      </Popover>
    </DialogTrigger>
  )
}
