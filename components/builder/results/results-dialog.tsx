'use client'
import type { ReactNode } from 'react'
import { Dialog } from 'react-aria-components'
import { DialogFrame, DialogTitle } from '@/components/ui/dialog'

interface ResultsDialogProps {
  title: string
  /** Set when no DialogTrigger opens it. */
  onClose?(): void
  children: ReactNode
}

export function ResultsDialog({ title, onClose, children }: ResultsDialogProps) {
  return (
    <DialogFrame {...(onClose && { isOpen: true, onOpenChange: onClose })} className="mt-[7vh] max-w-2xl">
      <Dialog className="flex max-h-[82vh] flex-col outline-none">
        <div className="px-5 pt-5 pb-3">
          <DialogTitle>{title}</DialogTitle>
        </div>
        {children}
      </Dialog>
    </DialogFrame>
  )
}

export function DialogFooter({ note, children }: { note: string; children: ReactNode }) {
  return (
    <div className="flex shrink-0 items-center gap-2 border-t px-5 py-3">
      <p className="min-w-0 flex-1 text-xs text-soft">{note}</p>
      {children}
    </div>
  )
}
