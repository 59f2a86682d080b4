'use client'
import { Lock } from 'lucide-react'
import { HINT } from '@/components/ui/field-styles'
import { TextField } from '@/components/ui/text-field'
import type { Need } from '@/lib/builder/review-import'

interface NeedFieldsProps {
  secret?: boolean
  needs: Need[]
  /** The secrets whose values were in the files. */
  given?: string[]
  values: Record<string, string>
  onChange(values: Record<string, string>): void
}

/** Asks for the secrets, or the parameters, that the source has no value for. */
export function NeedFields({ secret, needs, given = [], values, onChange }: NeedFieldsProps) {
  if (needs.length + given.length === 0) return null
  const title = secret ? 'Secrets' : 'Parameters'
  return (
    <section aria-label={title} className="flex flex-col gap-3 border-t pt-3 *:flex-none">
      <div>
        <h3 className="font-semibold">{title}</h3>
        {needs.length > 0 && <p className={HINT}>A run needs them. You may add them later.</p>}
      </div>
      {needs.map(({ name, hint }) => (
        <TextField
          key={name}
          code={!secret}
          label={name}
          hint={hint && <span className="line-clamp-3 wrap-anywhere">{hint}</span>}
          value={Object.hasOwn(values, name) ? values[name] : ''}
          onChange={(value) => onChange({ ...values, [name]: value })}
          {...(secret && { type: 'password', autoComplete: 'new-password', placeholder: 'Will be encrypted' })}
          onPaste={(event) => {
            // A one-line input would drop the line breaks of a pasted key.
            const pasted = event.clipboardData.getData('text')
            if (!secret || !pasted.trim().includes('\n')) return
            event.preventDefault()
            onChange({ ...values, [name]: pasted })
          }}
        />
      ))}
      {given.length > 0 && (
        <p className={`${HINT} flex gap-1.5 wrap-anywhere`}>
          <Lock className="mt-0.5 size-3!" />
          Found in the files, and stored encrypted: {given.join(', ')}
        </p>
      )}
    </section>
  )
}
