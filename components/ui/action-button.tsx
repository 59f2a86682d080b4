'use client'
import { type ComponentProps, useRef } from 'react'
import { Dialog, Popover } from 'react-aria-components'
import { useRole } from '@/components/access/actor'
import type { Result } from '@/lib/builder/result'
import { Button } from './button'
import { ProblemNotice } from './notice'
import { useAction } from './use-action'

interface ActionButtonProps<Input> extends ComponentProps<typeof Button> {
  action(input: Input): Promise<Result<unknown>>
  input: Input
}

/** A button for a server action, which shows a refusal beneath itself. A viewer does not see it. */
export function ActionButton<Input>({ action, input, ...button }: ActionButtonProps<Input>) {
  const { perform, isPending, problem, dismiss } = useAction()
  const anchor = useRef<HTMLSpanElement>(null)
  if (!useRole().canEdit) return null
  return (
    <span ref={anchor} className="inline-flex shrink-0">
      <Button {...button} isPending={isPending} onPress={() => perform(() => action(input))} />
      <Popover
        triggerRef={anchor}
        isOpen={Boolean(problem)}
        onOpenChange={dismiss}
        placement="bottom end"
        className="w-96 rounded-lg bg-raised shadow-overlay"
      >
        <Dialog aria-label="Refused" className="outline-none">
          {problem && <ProblemNotice problem={problem} />}
        </Dialog>
      </Popover>
    </span>
  )
}
