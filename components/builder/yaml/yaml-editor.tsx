'use client'
import dynamic from 'next/dynamic'
import { useState } from 'react'
import { Spinner } from '@/components/ui/spinner'
import { ConversionOffer, type Paste } from './conversion-offer'

// Monaco is larger than the rest of the app, and only this view needs it.
const CodeEditor = dynamic(() => import('./code-editor'), {
  ssr: false,
  loading: () => (
    <p role="status" className="m-auto flex items-center gap-2 text-soft">
      <Spinner /> Loading the editor…
    </p>
  ),
})

/** `jump` is a new object each time that the cursor should move, even to the same line. */
export function YamlEditor({ jump }: { jump?: { line: number } }) {
  const [paste, setPaste] = useState<Paste>()
  return (
    <>
      {paste && <ConversionOffer key={paste.after} paste={paste} onClose={() => setPaste(undefined)} />}
      <CodeEditor jump={jump} onForeignPaste={setPaste} />
    </>
  )
}
