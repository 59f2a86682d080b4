'use client'
import { X } from 'lucide-react'
import type { ReactNode } from 'react'
import { Dialog } from 'react-aria-components'
import { Button } from '@/components/ui/button'
import { DialogFrame, DialogTitle } from '@/components/ui/dialog'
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
    <DialogFrame isDismissable={!holdsWork} className="h-[min(42rem,85dvh)] max-w-4xl overflow-hidden">
      <Dialog className="flex h-full flex-col outline-none">
        <PaneHeader>
          <DialogTitle>{title}</DialogTitle>
          <Button slot="close" variant="quiet" size="icon" aria-label="Close" icon={<X />} className="-mr-2" />
        </PaneHeader>
        {children}
      </Dialog>
    </DialogFrame>
  )
}
