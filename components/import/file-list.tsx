'use client'
import { FileText, Plus, X } from 'lucide-react'
import { FileTrigger } from 'react-aria-components'
import { Badge } from '@/components/ui/badge'
import { Button } from '@/components/ui/button'
import { HINT, LABEL } from '@/components/ui/field-styles'
import { formatBytes } from '@/components/ui/format'
import { ProblemNotice } from '@/components/ui/notice'
import type { Files } from './use-files'

export function FileList({ files, format }: { files: Files; format?: string }) {
  return (
    <div className="flex flex-col gap-1.5">
      <div className="flex items-center gap-2">
        <h3 className={LABEL}>Files</h3>
        {format && <Badge tone="accent">{format}</Badge>}
        <FileTrigger allowsMultiple onSelect={(chosen) => files.add([...(chosen ?? [])])}>
          {/* The control that had the focus went with the first step. */}
          <Button
            autoFocus
            variant="quiet"
            size="small"
            icon={<Plus />}
            aria-label="Add files"
            className="ml-auto px-1.5!"
          >
            Add
          </Button>
        </FileTrigger>
      </div>
      <ul aria-label="Files" className="max-h-36 divide-y overflow-y-auto rounded-lg border bg-canvas">
        {files.files.map(({ name, text }) => (
          <li key={name} className="flex h-8 items-center gap-2 pr-0.5 pl-2.5">
            <FileText className="text-faint" />
            <span title={name} className="min-w-0 flex-1 truncate font-mono text-xs">
              {name}
            </span>
            <span className={`${HINT} whitespace-nowrap`}>{formatBytes(text.length)}</span>
            <Button
              variant="quiet"
              size="icon"
              icon={<X />}
              aria-label={`Remove ${name}`}
              onPress={() => files.remove(name)}
            />
          </li>
        ))}
      </ul>
      {files.problem && <ProblemNotice problem={files.problem} />}
    </div>
  )
}
