'use client'
import { ArrowRight, FileUp, Upload } from 'lucide-react'
import { useState } from 'react'
import { FileTrigger } from 'react-aria-components'
import { Button } from '@/components/ui/button'
import { HINT } from '@/components/ui/field-styles'
import { ProblemNotice } from '@/components/ui/notice'
import { TextField } from '@/components/ui/text-field'
import { TITLES } from '@/lib/importers/registry'
import type { Files } from './use-files'

const FORMATS = [
  [TITLES.openapi, 'Version 2, 3.0 or 3.1. You pick the endpoints'],
  [TITLES.airbyte, "A low-code connector's manifest.yaml"],
  [TITLES.rsd, 'One .rsd file, or a whole profile'],
  [TITLES.dataworks, 'A RestAPI job, with its data source'],
  [TITLES.magritte, 'A source and its syncs'],
  [`${TITLES.curl} or ${TITLES.inlet}`, 'As copied, or as exported'],
]

export function StartStep({ files, isOver }: { files: Files; isOver: boolean }) {
  const [typed, setTyped] = useState('')
  return (
    <div className="flex min-h-0 flex-1 flex-col gap-4 overflow-y-auto p-5">
      <div
        className={`flex min-h-44 flex-1 flex-col items-center justify-center gap-1.5 rounded-xl border border-dashed p-5 text-center ${isOver ? 'border-accent bg-accent-wash' : 'border-edge bg-canvas'}`}
      >
        <div className="mb-2 grid size-10 place-items-center rounded-xl border bg-raised text-accent shadow-control *:size-4.5!">
          <FileUp />
        </div>
        <h3 className="text-[15px] font-semibold">Drop the files of one source</h3>
        <p className="text-soft">You see the result before anything is saved. No request goes to the API.</p>
        <FileTrigger allowsMultiple onSelect={(chosen) => files.add([...(chosen ?? [])])}>
          <Button icon={<Upload />} className="mt-3">
            Choose files
          </Button>
        </FileTrigger>
      </div>
      {files.problem && <ProblemNotice problem={files.problem} />}
      <div className="flex">
        <TextField
          autoFocus
          code
          multiline
          label="Or paste a file's text"
          value={typed}
          onChange={setTyped}
          action={
            typed.trim() && (
              <Button
                variant="primary"
                className="flex-row-reverse self-end"
                icon={<ArrowRight />}
                onPress={() => files.paste(typed)}
              >
                Continue
              </Button>
            )
          }
        />
      </div>
      <dl className="grid gap-x-6 gap-y-3 border-t pt-4 sm:grid-cols-3">
        {FORMATS.map(([title, detail]) => (
          <div key={title}>
            <dt className="text-xs font-medium">{title}</dt>
            <dd className={HINT}>{detail}</dd>
          </div>
        ))}
      </dl>
    </div>
  )
}
