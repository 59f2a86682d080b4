'use client'
import { useState } from 'react'
import { removeEnvironmentSecret, storeEnvironmentSecrets } from '@/app/sources/[id]/environments/actions'
import { useRole } from '@/components/access/actor'
import { UploadButton } from '@/components/schema-form/upload-button'
import { Badge } from '@/components/ui/badge'
import { Button } from '@/components/ui/button'
import { ConfirmDelete } from '@/components/ui/confirm-delete'
import { TextField } from '@/components/ui/text-field'
import { useAction } from '@/components/ui/use-action'
import type { Environment } from '@/lib/model/schema/environment'

interface EnvironmentSecretProps {
  id: string
  version: number
  environment: Environment
  name: string
  isStored: boolean
  /** Why it is stored but would not be sent. */
  withheld?: string
}

export function EnvironmentSecret({ id, version, environment, name, isStored, withheld }: EnvironmentSecretProps) {
  const { perform, isPending, problem } = useAction()
  const { canEdit } = useRole()
  const [typed, setTyped] = useState('')
  const [refusal, setRefusal] = useState<string>()
  function store(value: string) {
    perform(() => storeEnvironmentSecrets({ id, version, environment, secrets: { [name]: value } }))
    setTyped('')
    setRefusal(undefined)
  }
  const buttons = (
    <>
      <Button type="submit" isPending={isPending} isDisabled={typed === ''}>
        Store
      </Button>
      <UploadButton label={`${name} in ${environment}`} encoding="text" onRead={store} onRefuse={setRefusal} />
      {isStored && (
        <ConfirmDelete
          iconOnly
          label="Delete secret"
          question={`Delete ${name} in ${environment}?`}
          onConfirm={() => perform(() => removeEnvironmentSecret({ id, environment, name }))}
        >
          What uses it there will fail until it is entered again.
        </ConfirmDelete>
      )}
    </>
  )
  return (
    <li className="flex flex-col gap-1.5 border-t px-4 py-3">
      <p className="flex items-center gap-2 font-mono text-xs">
        <span className="truncate">{name}</span>
        {withheld ? (
          <Badge tone="warn">Enter again</Badge>
        ) : isStored ? (
          <Badge tone="accent">Stored</Badge>
        ) : (
          <Badge tone="warn">Missing</Badge>
        )}
      </p>
      {canEdit && (
        <form
          onSubmit={(event) => {
            event.preventDefault()
            store(typed)
          }}
        >
          <TextField
            hideLabel
            type="password"
            autoComplete="new-password"
            label={`${name} in ${environment}`}
            placeholder={isStored ? 'Enter a new value to replace it' : 'Enter its value'}
            value={typed}
            onChange={setTyped}
            hint={withheld}
            error={refusal ?? problem?.message}
            action={buttons}
          />
        </form>
      )}
    </li>
  )
}
