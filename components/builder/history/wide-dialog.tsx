'use client'
import { X } from 'lucide-react'
import type { ReactNode } from 'react'
import { Dialog, Heading, Modal, ModalOverlay } from 'react-aria-components'
import { Button } from '@/components/ui/button'
import { PaneHeader } from '@/components/ui/pane'

/** `holdsWork` keeps a stray click outside from closing it. */
export function WideDialog({
  title,
  holdsWork,
  children,
}: {
  title: string
  holdsWork?: boolean
  children: ReactNode
}) {
  return (
    <ModalOverlay isDismissable={!holdsWork} className="fixed inset-0 z-50 grid place-items-center bg-scrim p-6">
      <Modal className="h-[min(42rem,85dvh)] w-full max-w-4xl overflow-hidden rounded-xl border bg-raised shadow-overlay">
        <Dialog className="flex h-full flex-col outline-none">
          <PaneHeader>
            <Heading slot="title" className="text-[15px] font-semibold">
              {title}
            </Heading>
            <Button slot="close" variant="quiet" size="icon" aria-label="Close" icon={<X />} className="-mr-2" />
          </PaneHeader>
          {children}
        </Dialog>
      </Modal>
    </ModalOverlay>
  )
}
