'use client'
import { useQuery } from '@tanstack/react-query'
import { Download } from 'lucide-react'
import { Dialog } from 'react-aria-components'
import { Button } from '@/components/ui/button'
import { DialogFrame, DialogTitle } from '@/components/ui/dialog'
import { ProblemNotice } from '@/components/ui/notice'
import type { Exported } from '@/lib/importers/rsd/export/export-rsd'
import { toProblem } from '@/lib/model/errors'
import { useDraft } from '../draft'
import { sendJson } from '../results/preview'

function save({ name, text }: { name: string; text: string }) {
  const href = URL.createObjectURL(new Blob([text], { type: 'application/octet-stream' }))
  Object.assign(document.createElement('a'), { href, download: name }).click()
  URL.revokeObjectURL(href)
}

/** Shows a sync of the draft as an RSD file to save, or what keeps it from being one. */
export function RsdDownload({ sync, onClose }: { sync: string; onClose(): void }) {
  const { source, text } = useDraft()
  const { data, error } = useQuery({
    queryKey: ['rsd', source.id, sync, text],
    queryFn: ({ signal }) => sendJson<Exported>(`/api/sources/${source.id}/rsd`, { text, sync }, { signal }),
    gcTime: 0,
  })
  const { rsd, notes = [], problems = [] } = data?.ok ? data.value : {}
  const faults = error ? [toProblem(error)] : data && !data.ok ? [data.problem] : problems
  return (
    <DialogFrame isOpen onOpenChange={onClose} className="max-w-2xl p-5">
      <Dialog className="flex flex-col gap-3 outline-none">
        <DialogTitle>Download {sync} as RSD</DialogTitle>
        <p className="text-soft">
          For Matillion and CData. Secrets become connection options, and their values stay here.
        </p>
        {rsd && (
          <textarea
            readOnly
            aria-label="RSD file"
            wrap="off"
            rows={16}
            value={rsd.text}
            className="resize-none rounded-lg border bg-surface p-3 font-mono text-2xs"
          />
        )}
        <div className="flex max-h-[50vh] flex-col gap-2 overflow-y-auto empty:hidden">
          {faults.map((problem) => (
            <ProblemNotice key={`${problem.place?.line} ${problem.message}`} problem={problem} />
          ))}
          {notes.map((note) => (
            <p key={note} className="text-xs text-soft">
              {note}
            </p>
          ))}
        </div>
        <div className="flex justify-end gap-2">
          <Button slot="close">Close</Button>
          {faults.length === 0 && (
            <Button
              slot="close"
              variant="primary"
              icon={<Download />}
              isPending={!rsd}
              onPress={() => rsd && save(rsd)}
            >
              Download
            </Button>
          )}
        </div>
      </Dialog>
    </DialogFrame>
  )
}
