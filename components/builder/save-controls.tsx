'use client'
import { Check, Redo2, Undo2 } from 'lucide-react'
import { useEffect, useEffectEvent } from 'react'
import { Button } from '@/components/ui/button'
import { useDraft } from './draft'
import { History } from './history/history'

export function SaveControls() {
  const { source, text, unsaved, saving, keeping, problems, save, discard, undo, redo, canUndo, canRedo } = useDraft()
  const valid = problems.length === 0

  const onKeyDown = useEffectEvent((event: KeyboardEvent) => {
    if (!(event.metaKey || event.ctrlKey) || event.altKey) return
    const key = event.key.toLowerCase()
    // A field whose text is not in the draft yet has the browser's own undo.
    const hasOwnUndo = (event.target as Element).matches(':read-write:not([data-draft] *), .monaco-editor *')
    if (key === 's') {
      if (valid && !saving) void save()
    } else if ((key !== 'z' && key !== 'y') || hasOwnUndo) return
    else if (key === 'z' && !event.shiftKey) undo()
    else redo()
    event.preventDefault()
  })
  useEffect(() => {
    window.addEventListener('keydown', onKeyDown, true)
    return () => window.removeEventListener('keydown', onKeyDown, true)
  }, [])

  const isAtRisk = keeping.fault ?? keeping.theirs
  const status = isAtRisk ? 'Draft not stored' : text === keeping.stored ? 'Draft stored' : 'Storing draft…'
  return (
    <div className="mr-2 flex items-center gap-1.5">
      {unsaved ? (
        <>
          <span
            title={keeping.fault?.message}
            className="mr-1.5 flex items-center gap-1.5 text-xs whitespace-nowrap text-soft"
          >
            <span className={`size-1.5 rounded-full ${isAtRisk ? 'bg-bad' : 'bg-warn'}`} />
            {status}
          </span>
          <Button variant="quiet" size="small" onPress={discard}>
            Discard
          </Button>
          <Button size="small" isPending={saving} isDisabled={!valid} onPress={save}>
            Save
          </Button>
        </>
      ) : (
        <span className="flex items-center gap-1.5 text-xs whitespace-nowrap text-faint">
          <Check />
          Saved as version {source.version}
        </span>
      )}
      <div className="ml-1.5 flex items-center border-l pl-1.5">
        <Button variant="quiet" size="icon" aria-label="Undo" icon={<Undo2 />} isDisabled={!canUndo} onPress={undo} />
        <Button variant="quiet" size="icon" aria-label="Redo" icon={<Redo2 />} isDisabled={!canRedo} onPress={redo} />
        <History />
      </div>
    </div>
  )
}

/** Stands above Run while the draft differs from what a run would use. */
export function UnsavedNote() {
  const { source, unsaved } = useDraft()
  if (!unsaved) return null
  return (
    <p className="flex shrink-0 items-center gap-2 border-t bg-surface px-4 py-1.5 text-xs text-soft">
      <span className="size-1.5 shrink-0 rounded-full bg-warn" />
      Runs use the saved version. Run first saves this draft as version {source.version + 1}.
    </p>
  )
}
