'use client'
import type { ReactNode } from 'react'
import { Dialog, Heading, Modal, ModalOverlay } from 'react-aria-components'

interface ResultsDialogProps {
  title: string
  /** Set when no DialogTrigger opens it. */
  onClose?(): void
  children: ReactNode
}

export function ResultsDialog({ title, onClose, children }: ResultsDialogProps) {
  return (
    <ModalOverlay
      isDismissable
      {...(onClose && { isOpen: true, onOpenChange: onClose })}
      className="fixed inset-0 z-50 flex items-start justify-center bg-scrim px-4 pt-[9vh]"
    >
      <Modal className="w-full max-w-2xl rounded-xl border bg-raised shadow-overlay">
        <Dialog className="flex max-h-[82vh] flex-col outline-none">
          <Heading slot="title" className="px-5 pt-5 pb-3 text-[15px] font-semibold wrap-anywhere">
            {title}
          </Heading>
          {children}
        </Dialog>
      </Modal>
    </ModalOverlay>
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
