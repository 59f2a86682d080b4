'use client'
import { useState } from 'react'
import { SecretInput } from '@/components/schema-form/secret-input'
import { ConfirmDelete } from '@/components/ui/confirm-delete'
import { Section } from '@/components/ui/pane'
import { TextField } from '@/components/ui/text-field'
import { secretsIn } from '@/lib/builder/secrets'
import { secretTemplate } from '@/lib/importers/templates'
import { variableName } from '@/lib/model/schema/values'
import { useDraft } from '../draft'
import { useSecrets } from '../use-secrets'

/** Every secret that the source has or names. */
export function SecretsForm() {
  const { text } = useDraft()
  const { stored, store, remove } = useSecrets()
  const used = secretsIn(text)
  const names = [...new Set([...used, ...stored])].sort()
  return (
    <>
      <p className="border-b p-4 text-soft">
        Secrets are stored encrypted and never shown again. Each goes only to the addresses that the source named when
        it was entered.
      </p>
      {names.length > 0 && (
        <ul aria-label="Secrets" className="divide-y border-b">
          {names.map((name) => (
            <li key={name} className="flex flex-col gap-1.5 p-4">
              <SecretInput
                label={name}
                name={name}
                file="text"
                hint="The source names it, but it has no value yet."
                onEnter={(value) => store({ [name]: value })}
                action={
                  stored.includes(name) && (
                    <ConfirmDelete
                      iconOnly
                      label="Delete secret"
                      question={`Delete the secret ${name}?`}
                      onConfirm={() => remove(name)}
                    >
                      {used.includes(name)
                        ? 'What uses it will fail until it is entered again.'
                        : 'Nothing in the source uses it.'}
                    </ConfirmDelete>
                  )
                }
              />
              {!used.includes(name) && (
                <p className="text-xs text-faint">Not used yet. Write {secretTemplate(name)} to send it.</p>
              )}
            </li>
          ))}
        </ul>
      )}
      <NewSecret taken={names} />
    </>
  )
}

function NewSecret({ taken }: { taken: string[] }) {
  const { store } = useSecrets()
  const [name, setName] = useState('')
  const isValid = variableName.safeParse(name).success
  const refusal = taken.includes(name)
    ? 'This one is listed above.'
    : isValid
      ? undefined
      : 'Use letters, digits and _, and start with a letter.'
  function add(value: string) {
    store({ [name]: value })
    setName('')
  }
  return (
    <Section title="Add a secret">
      <TextField
        code
        label="Secret name"
        placeholder="api_key"
        value={name}
        onChange={setName}
        error={name ? refusal : undefined}
      />
      {!refusal && <SecretInput label="Secret value" file="text" hint="Press Enter to store it." onEnter={add} />}
    </Section>
  )
}
