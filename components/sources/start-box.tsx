'use client'
import { FileText, Info, TriangleAlert, Upload, X } from 'lucide-react'
import { type DragEvent, useRef, useState } from 'react'
import { Label, TextArea, TextField } from 'react-aria-components'
import { Button } from '@/components/ui/button'
import { HINT, LABEL } from '@/components/ui/field-styles'
import { formatBytes } from '@/components/ui/format'
import type { Endpoint } from '@/lib/builder/from-url'

interface StartBoxProps {
  label: string
  placeholder: string
  text: string
  onText(text: string): void
  file?: File
  /** With none, the box takes no sample. */
  onFile?(file?: File): void
}

/** One place to paste a URL or a cURL command, or to drop a sample. Enter submits the form around it. */
export function StartBox({ label, placeholder, text, onText, file, onFile }: StartBoxProps) {
  const input = useRef<HTMLInputElement>(null)
  const [isOver, setOver] = useState(false)

  function onDrag(event: DragEvent) {
    if (!onFile || !event.dataTransfer.types.includes('Files')) return
    event.preventDefault()
    setOver(event.type === 'dragover')
    if (event.type === 'drop') onFile(event.dataTransfer.files[0])
  }

  return (
    // biome-ignore lint/a11y/noStaticElementInteractions: the button inside does what a drop does
    <div onDragOver={onDrag} onDragLeave={onDrag} onDrop={onDrag} className="flex flex-col">
      <TextField autoFocus value={text} onChange={onText} className="flex flex-col gap-1.5">
        <Label className={LABEL}>{label}</Label>
        <TextArea
          placeholder={placeholder}
          spellCheck={false}
          autoComplete="off"
          onKeyDown={(event) => {
            // A line that ends in a backslash goes on.
            if (event.key !== 'Enter' || event.shiftKey || event.nativeEvent.isComposing || text.endsWith('\\')) return
            event.preventDefault()
            event.currentTarget.form?.requestSubmit()
          }}
          className={`field-sizing-content relative max-h-48 min-h-20 w-full resize-none rounded-lg border p-3 font-mono text-xs leading-5 wrap-anywhere -outline-offset-1 placeholder:text-faint ${onFile ? 'rounded-b-none' : ''} ${isOver ? 'border-accent bg-accent-wash' : 'border-edge bg-surface'}`}
        />
      </TextField>
      {onFile && (
        <div
          className={`flex h-10 items-center gap-2 rounded-b-lg border border-t-0 pr-1.5 pl-3 ${isOver ? 'border-accent bg-accent-wash' : 'border-edge bg-canvas'}`}
        >
          <input
            hidden
            ref={input}
            type="file"
            accept=".json,.ndjson,.jsonl,.xml,.csv,.tsv,.txt"
            onChange={({ target }) => {
              onFile(target.files?.[0])
              target.value = ''
            }}
          />
          {file ? (
            <>
              <FileText className="text-accent" />
              <span className="truncate font-mono text-xs">{file.name}</span>
              <span className={`${HINT} flex-1 whitespace-nowrap`}>{formatBytes(file.size)}</span>
              <Button
                variant="quiet"
                size="icon"
                icon={<X />}
                aria-label="Remove the sample"
                onPress={() => onFile()}
              />
            </>
          ) : (
            <>
              <span className={`${HINT} flex-1 truncate`}>Or drop a JSON, XML or CSV sample here</span>
              <Button variant="quiet" size="small" icon={<Upload />} onPress={() => input.current?.click()}>
                Choose a file
              </Button>
            </>
          )}
        </div>
      )}
    </div>
  )
}

/** What was made of the pasted text, and what could not be. */
export function Understood({ endpoint }: { endpoint: Endpoint }) {
  const { baseUrl, method = 'GET', path, query, headers = {}, secrets, findings } = endpoint
  const parts = {
    'Base URL': baseUrl,
    Request: `${method} ${path || '/'}`,
    Query: Object.entries(query)
      .map(([name, value]) => `${name} = ${value}`)
      .join('\n'),
    Headers: Object.keys(headers).join(', '),
    'Kept as secrets': Object.keys(secrets).join(', '),
  }
  return (
    <>
      <dl className="grid grid-cols-[7rem_1fr] gap-y-1.5 rounded-lg border bg-canvas p-3 text-xs">
        {Object.entries(parts)
          .filter(([, text]) => text)
          .map(([term, text]) => (
            <div key={term} className="contents">
              <dt className="text-faint">{term}</dt>
              <dd className="line-clamp-5 font-mono wrap-anywhere whitespace-pre-wrap">{text}</dd>
            </div>
          ))}
      </dl>
      {findings.length > 0 && (
        <ul aria-label="Findings" className="flex flex-col gap-1.5 text-xs">
          {findings.map(({ message, fix, incomplete }) => (
            <li key={message} className={`flex gap-2 wrap-anywhere ${incomplete ? 'text-warn' : 'text-soft'}`}>
              {incomplete ? <TriangleAlert className="mt-px" /> : <Info className="mt-px" />}
              {message} {fix}
            </li>
          ))}
        </ul>
      )}
    </>
  )
}
