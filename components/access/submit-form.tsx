'use client'
import { type FormEvent, type ReactNode, useState, useSyncExternalStore, useTransition } from 'react'
import { Dialog, DialogTrigger } from 'react-aria-components'
import { Button } from '@/components/ui/button'
import { DialogFrame, DialogTitle } from '@/components/ui/dialog'
import { ProblemNotice } from '@/components/ui/notice'
import { TextField } from '@/components/ui/text-field'
import { MIN_PASSWORD_LENGTH } from '@/lib/access/roles'
import { type Result, reach } from '@/lib/builder/result'
import type { Problem } from '@/lib/model/errors'

/** Runs an action, and keeps its problem to show. */
export function useAttempt() {
  const [pending, startTransition] = useTransition()
  const [problem, setProblem] = useState<Problem>()
  function attempt<T>(answer: Promise<Result<T>>, onDone?: (value: T) => void) {
    startTransition(async () => {
      const result = await reach(answer)
      setProblem(result.ok ? undefined : result.problem)
      if (result.ok) onDone?.(result.value)
    })
  }
  return { attempt, pending, notice: problem && <ProblemNotice problem={problem} /> }
}

interface SubmitFormProps<T> {
  label: string
  /** `field` gives the text of a field by its name. */
  submit(field: (name: string) => string): Promise<Result<T>>
  onDone(value: T): void
  /** In a dialog, the button shares a row with Cancel. */
  inDialog?: boolean
  children: ReactNode
}

const neverChanges = () => () => {}

export function SubmitForm<T>({ label, submit, onDone, inDialog, children }: SubmitFormProps<T>) {
  const { attempt, pending, notice } = useAttempt()
  // Until the script has loaded, the browser would post the form to the page itself.
  const ready = useSyncExternalStore(
    neverChanges,
    () => true,
    () => false,
  )
  function onSubmit(event: FormEvent<HTMLFormElement>) {
    event.preventDefault()
    const data = new FormData(event.currentTarget)
    attempt(
      submit((name) => String(data.get(name) ?? '')),
      onDone,
    )
  }
  return (
    <form method="post" onSubmit={onSubmit} className="flex flex-col gap-4">
      {children}
      {notice}
      <div className={`mt-1 gap-2 ${inDialog ? 'flex justify-end' : 'grid'}`}>
        {inDialog && <Button slot="close">Cancel</Button>}
        <Button type="submit" variant="primary" isPending={pending} isDisabled={!ready}>
          {label}
        </Button>
      </div>
    </form>
  )
}

export function NewPasswordField({ label }: { label: string }) {
  const hint = `At least ${MIN_PASSWORD_LENGTH} characters`
  return <TextField label={label} name="password" type="password" autoComplete="new-password" hint={hint} />
}

interface FormDialogProps {
  trigger: ReactNode
  title: string
  children(close: () => void): ReactNode
}

export function FormDialog({ trigger, title, children }: FormDialogProps) {
  return (
    <DialogTrigger>
      {trigger}
      <DialogFrame>
        <Dialog className="flex flex-col gap-4 outline-none">
          {({ close }) => (
            <>
              <DialogTitle>{title}</DialogTitle>
              {children(close)}
            </>
          )}
        </Dialog>
      </DialogFrame>
    </DialogTrigger>
  )
}
