'use client'
import { Lock } from 'lucide-react'
import { CommitField } from '@/components/ui/text-field'
import { valueAt } from '@/lib/builder/edit-yaml'
import { unusedName } from '@/lib/builder/names'
import { secretsIn, secretTemplate } from '@/lib/builder/secrets'
import type { KeyPath } from '@/lib/model/errors'
import { useDraft } from '../draft'
import { useSecrets } from '../use-secrets'

interface SecretFieldProps {
  label: string
  name: string
  verbatim?: boolean
  /** Set when the YAML does not use the secret yet: says what it holds, and makes it do so. */
  unbound?: { hint?: string; bind(): void }
}

/** Takes a secret's value, and never shows one. */
export function SecretField({ label, name, verbatim, unbound }: SecretFieldProps) {
  const { stored, store } = useSecrets()
  const isStored = !unbound && stored.includes(name)
  const note = isStored ? `Stored encrypted as secrets.${name}` : 'Will be stored encrypted, and never shown again'
  return (
    <CommitField
      type="password"
      autoComplete="new-password"
      label={label}
      verbatim={verbatim}
      value=""
      placeholder={isStored ? '••••••••••••  Type to replace' : undefined}
      hint={
        unbound?.hint ?? (
          <span className="flex items-center gap-1.5 *:size-3">
            <Lock />
            {note}
          </span>
        )
      }
      onCommit={(value) => {
        store({ [name]: value })
        unbound?.bind()
      }}
    />
  )
}

/** A credential at `path`. The YAML gets a reference to it; `name` is the secret's name if it has none yet. */
export function SecretSetting({ path, name, ...props }: { path: KeyPath } & Omit<SecretFieldProps, 'unbound'>) {
  const { text, values, set } = useDraft()
  const written = String(valueAt(values, path) ?? '')
  const [used] = secretsIn(written)
  const fresh = unusedName(name, secretsIn(text))
  const unbound = {
    hint: written ? 'The YAML holds this in plain text. Type it here to store it encrypted.' : undefined,
    bind: () => set(path, secretTemplate(fresh)),
  }
  return <SecretField {...props} name={used ?? fresh} unbound={used ? undefined : unbound} />
}
