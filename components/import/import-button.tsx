'use client'
import { Import } from 'lucide-react'
import dynamic from 'next/dynamic'
import { type ComponentProps, useState } from 'react'
import { DialogTrigger } from 'react-aria-components'
import { WideDialog } from '@/components/builder/history/wide-dialog'
import { Button } from '@/components/ui/button'
import type { InputFile } from '@/lib/importers/importer'

const ImportFlow = dynamic(() => import('./import-flow'), { ssr: false })

interface ImportButtonProps extends Pick<ComponentProps<typeof Button>, 'variant' | 'size'> {
  /** Files that were given elsewhere on the page. They open the dialog. */
  given?: InputFile[]
  onClose?(): void
}

export function ImportButton({ given, onClose, ...look }: ImportButtonProps) {
  const [isOpen, setOpen] = useState(false)
  function change(open: boolean) {
    setOpen(open)
    if (!open) onClose?.()
  }
  return (
    <DialogTrigger isOpen={isOpen || given !== undefined} onOpenChange={change}>
      <Button {...look} icon={<Import />}>
        Import
      </Button>
      <WideDialog title="Import a source" holdsWork>
        <ImportFlow given={given} />
      </WideDialog>
    </DialogTrigger>
  )
}
