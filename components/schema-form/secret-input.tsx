'use client'
import { Lock, TriangleAlert } from 'lucide-react'
import { type ClipboardEvent, type ReactNode, useState } from 'react'
import { useSecrets } from '@/components/builder/use-secrets'
import { useWithheld } from '@/components/builder/withheld'
import { CommitField } from '@/components/ui/text-field'
import { UploadButton } from './upload-button'

interface SecretInputProps {
  label: string
  /** The secret that it stands for, if it has a name yet. */
  name?: string
  hint?: string
  error?: string
  file?: 'text' | 'base64'
  action?: ReactNode
  onEnter(value: string): void
}

/** Takes a secret's value, and never shows one. */
export function SecretInput({ label, name = '', hint, error, file, action, onEnter }: SecretInputProps) {
  const isStored = useSecrets().stored.includes(name)
  const reason = useWithheld().get(name)
  const [refusal, setRefusal] = useState<string>()

  // A one-line input would drop the line breaks of a pasted key.
  function paste(event: ClipboardEvent) {
    const pasted = event.clipboardData.getData('text')
    if (!pasted.trim().includes('\n')) return
    event.preventDefault()
    onEnter(pasted)
  }

  const status = reason ? (
    <span className="flex gap-1.5 wrap-anywhere text-warn *:mt-0.5 *:size-3!">
      <TriangleAlert />
      Enter it again. {reason}
    </span>
  ) : (
    isStored && (
      <span className="flex gap-1.5 wrap-anywhere *:mt-0.5 *:size-3!">
        <Lock />
        Stored encrypted as secrets.{name}
      </span>
    )
  )
  return (
    <CommitField
      type="password"
      autoComplete="new-password"
      label={label}
      verbatim={/pass/i.test(label)}
      value=""
      placeholder={isStored ? '••••••  Type to replace' : 'Will be encrypted'}
      hint={status || hint}
      error={refusal ?? error}
      onPaste={paste}
      onCommit={onEnter}
      action={
        <>
          {file && <UploadButton label={label} encoding={file} onRead={onEnter} onRefuse={setRefusal} />}
          {action}
        </>
      }
    />
  )
}
