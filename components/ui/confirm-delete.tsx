'use client'
import { Trash2 } from 'lucide-react'
import type { ReactNode } from 'react'
import { Dialog, DialogTrigger } from 'react-aria-components'
import { Button } from './button'
import { DialogFrame, DialogTitle } from './dialog'

interface ConfirmDeleteProps {
  label: string
  iconOnly?: boolean
  question: string
  /** What is lost, and what stays. */
  children: ReactNode
  onConfirm(): void
}

export function ConfirmDelete({ label, iconOnly, question, children, onConfirm }: ConfirmDeleteProps) {
  return (
    <DialogTrigger>
      {iconOnly ? (
        <Button variant="quiet" size="icon" icon={<Trash2 />} aria-label={label} />
      ) : (
        <Button variant="quiet" size="small" icon={<Trash2 />} className="-ml-2.5 self-start">
          {label}
        </Button>
      )}
      <DialogFrame>
        <Dialog role="alertdialog" className="flex flex-col gap-2 outline-none">
          <DialogTitle>{question}</DialogTitle>
          <p className="text-soft">{children}</p>
          <div className="mt-3 flex justify-end gap-2">
            <Button slot="close" autoFocus>
              Keep it
            </Button>
            <Button slot="close" variant="danger" onPress={onConfirm}>
              {label}
            </Button>
          </div>
        </Dialog>
      </DialogFrame>
    </DialogTrigger>
  )
}
