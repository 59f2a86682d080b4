'use client'
import { X } from 'lucide-react'
import { useState } from 'react'
import { useDraft } from '@/components/builder/draft'
import { useSecrets } from '@/components/builder/use-secrets'
import { count } from '@/components/ui/format'
import { TextField } from '@/components/ui/text-field'
import type { FieldProps } from './form-options'
import { IconButton } from './frame'
import { secretAt, withSecretAt } from './secret-setting'
import { UploadButton } from './upload-button'
import { useField } from './use-field'

/** A file that is no secret, such as a certificate. Its content goes into the YAML. */
export function UploadField({ shape, path, label }: FieldProps) {
  const { change, latestText } = useDraft()
  const { store } = useSecrets()
  const { value, error, set } = useField(path)
  const [refusal, setRefusal] = useState<string>()
  const content = String(value ?? '')
  const certificates = content.split('BEGIN CERTIFICATE').length - 1
  const isFile = certificates > 0 || content.includes('\n')

  function take(content: string) {
    if (!content.includes('PRIVATE KEY')) return set(content || undefined)
    // A certificate is often bundled with its key.
    change((text) => withSecretAt(text, path))
    store({ [String(secretAt(latestText(), path))]: content })
  }

  return (
    <TextField
      code={!isFile}
      label={label}
      hint={shape.description}
      error={refusal ?? error}
      placeholder="No file"
      isReadOnly
      value={isFile ? (certificates > 0 ? count(certificates, 'certificate') : 'A file') : content}
      action={
        <>
          <UploadButton label={label} encoding={shape.file ?? 'text'} onRead={take} onRefuse={setRefusal} />
          {content && <IconButton label={`Remove ${label}`} icon={<X />} onPress={() => set(undefined)} />}
        </>
      }
    />
  )
}
