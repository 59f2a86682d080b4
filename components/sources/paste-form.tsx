'use client'
import { type SubmitEvent, useState, useTransition } from 'react'
import { useDraft } from '@/components/builder/draft'
import { Button } from '@/components/ui/button'
import { HINT } from '@/components/ui/field-styles'
import { ProblemNotice } from '@/components/ui/notice'
import { Spinner } from '@/components/ui/spinner'
import { endpointOfSample, type Placed, placePasted } from '@/lib/builder/place-pasted'
import { attempt } from '@/lib/builder/result'
import type { Problem } from '@/lib/model/errors'
import { refuseSample } from './attach-sample'
import { StartBox, Understood } from './start-box'

interface PasteFormProps {
  action: string
  takesSample?: boolean
  hint(placed?: Placed): string
  /** Resolves to why it could not be done, if so. */
  onSubmit(placed: Placed, file?: File): Promise<Problem | undefined>
}

/** Takes one more request for the source that is open. */
export function PasteForm({ action, takesSample, hint, onSubmit }: PasteFormProps) {
  const { text, source } = useDraft()
  const [pasted, setPasted] = useState('')
  const [file, setFile] = useState<File>()
  const [problem, setProblem] = useState<Problem>()
  const [pending, startTransition] = useTransition()
  const typed = pasted.trim() || (file && endpointOfSample(file.name).path)
  const read = typed ? attempt(() => placePasted(text, typed, source.secrets)) : undefined
  const placed = read?.ok ? read.value : undefined

  function submit(event: SubmitEvent) {
    event.preventDefault()
    if (!read || pending) return
    const refusal = read.ok ? file && refuseSample(file) : read.problem
    setProblem(refusal)
    if (placed && !refusal) startTransition(async () => setProblem(await onSubmit(placed, file)))
  }

  return (
    <form onSubmit={submit} className="flex flex-col gap-3">
      <StartBox
        label="Path, URL or cURL command"
        placeholder="/customers"
        text={pasted}
        onText={setPasted}
        file={file}
        onFile={takesSample ? setFile : undefined}
      />
      {placed && pasted.trim() && <Understood endpoint={placed.endpoint} />}
      {problem && <ProblemNotice problem={problem} />}
      <div className="flex items-center gap-3">
        <p className={`${HINT} min-w-0 flex-1 wrap-anywhere`}>{hint(placed)}</p>
        <Button type="submit" variant="primary" icon={pending && <Spinner />} isDisabled={!read}>
          {action}
        </Button>
      </div>
    </form>
  )
}
