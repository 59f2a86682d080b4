'use client'
import { Upload } from 'lucide-react'
import { useRef } from 'react'
import { Button } from '@/components/ui/button'
import { MAX_SECRET_LENGTH } from '@/lib/builder/secrets'

// Base64 is a third longer than the bytes.
const MAX_BYTES = (MAX_SECRET_LENGTH * 3) / 4

interface UploadButtonProps {
  label: string
  encoding: 'text' | 'base64'
  onRead(content: string): void
  /** Gets why a file was refused, or nothing once one is taken. */
  onRefuse(reason?: string): void
}

export function UploadButton({ label, encoding, onRead, onRefuse }: UploadButtonProps) {
  const input = useRef<HTMLInputElement>(null)
  async function read(file?: File) {
    if (!file) return
    if (file.size === 0) return onRefuse(`${file.name} is empty.`)
    if (file.size > MAX_BYTES) return onRefuse(`${file.name} is too large for a key or a certificate.`)
    const content =
      encoding === 'text'
        ? (await file.text()).replaceAll('\r\n', '\n')
        : btoa(Array.from(new Uint8Array(await file.arrayBuffer()), (byte) => String.fromCharCode(byte)).join(''))
    if (/[\0\ufffd]/.test(content)) return onRefuse(`${file.name} is not UTF-8 text. Upload it as PEM.`)
    onRefuse()
    onRead(content)
  }
  // Not react-aria's FileTrigger, whose input would take the id and the label of the text field around it.
  return (
    <>
      <input
        hidden
        ref={input}
        type="file"
        onChange={({ target }) => {
          void read(target.files?.[0])
          target.value = ''
        }}
      />
      <Button
        icon={<Upload />}
        className="text-xs"
        aria-label={`Upload ${label}`}
        onPress={() => input.current?.click()}
      >
        Upload
      </Button>
    </>
  )
}
