'use client'
import { type DragEvent, useEffect, useEffectEvent, useState } from 'react'
import type { InputFile } from '@/lib/importers/importer'
import { ReviewStep } from './review-step'
import { StartStep } from './start-step'
import { useFiles } from './use-files'

/** The dialog's content. Files may be dropped or pasted on it at any step. */
export default function ImportFlow({ given }: { given?: InputFile[] }) {
  const files = useFiles(given)
  const [isOver, setOver] = useState(false)

  function onDrag(event: DragEvent) {
    if (!event.dataTransfer.types.includes('Files')) return
    event.preventDefault()
    setOver(event.type === 'dragover')
    if (event.type === 'drop') void files.add([...event.dataTransfer.files])
  }

  const onPaste = useEffectEvent((event: ClipboardEvent) => {
    const { target, clipboardData } = event
    const isForField =
      target instanceof HTMLInputElement || (target instanceof HTMLTextAreaElement && target.value !== '')
    if (isForField || !clipboardData) return
    event.preventDefault()
    if (clipboardData.files.length > 0) void files.add([...clipboardData.files])
    else files.paste(clipboardData.getData('text'))
  })
  useEffect(() => {
    document.addEventListener('paste', onPaste)
    return () => document.removeEventListener('paste', onPaste)
  }, [])

  return (
    // biome-ignore lint/a11y/noStaticElementInteractions: the buttons inside do what a drop does
    <div
      onDragOver={onDrag}
      onDragLeave={onDrag}
      onDrop={onDrag}
      className={`relative flex min-h-0 flex-1 flex-col rounded-b-xl ${isOver ? 'outline-2 -outline-offset-2 outline-accent' : ''}`}
    >
      {files.files.length === 0 ? <StartStep files={files} isOver={isOver} /> : <ReviewStep files={files} />}
    </div>
  )
}
