'use client'
import type { ReactNode } from 'react'
import { Heading, Modal, ModalOverlay, type ModalOverlayProps } from 'react-aria-components'

type DialogFrameProps = Pick<ModalOverlayProps, 'isOpen' | 'isDismissable' | 'onOpenChange'> & {
  /** Its size and padding. */
  className?: string
  children: ReactNode
}

/** The scrim and the box around every modal dialog. One that is taller than the window scrolls. */
export function DialogFrame({ className = 'max-w-md p-5', children, ...overlay }: DialogFrameProps) {
  return (
    <ModalOverlay isDismissable {...overlay} className="fixed inset-0 z-50 flex overflow-y-auto bg-scrim p-4">
      <Modal className={`m-auto w-full rounded-xl border bg-raised shadow-overlay ${className}`}>{children}</Modal>
    </ModalOverlay>
  )
}

export function DialogTitle({ children }: { children: ReactNode }) {
  return (
    <Heading slot="title" className="text-[15px] font-semibold wrap-anywhere">
      {children}
    </Heading>
  )
}
