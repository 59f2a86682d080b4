'use client'
import { Check } from 'lucide-react'
import { useEffect, useEffectEvent } from 'react'
import { Button } from '@/components/ui/button'
import { useDraft } from './draft'

export function SaveControls() {
  const { source, unsaved, saving, problems, save, discard } = useDraft()
  const valid = problems.length === 0

  const onKeyDown = useEffectEvent((event: KeyboardEvent) => {
    if (event.key !== 's' || !(event.metaKey || event.ctrlKey)) return
    event.preventDefault()
    if (valid && !saving) void save()
  })
  useEffect(() => {
    window.addEventListener('keydown', onKeyDown)
    return () => window.removeEventListener('keydown', onKeyDown)
  }, [])

  if (!unsaved)
    return (
      <span className="mr-2 flex items-center gap-1.5 text-xs text-faint">
        <Check />
        Saved as version {source.version}
      </span>
    )
  return (
    <div className="mr-2 flex items-center gap-1.5">
      <span className="mr-1.5 flex items-center gap-1.5 text-xs text-soft">
        <span className="size-1.5 rounded-full bg-warn" />
        Unsaved changes
      </span>
      <Button variant="quiet" size="small" onPress={discard}>
        Discard
      </Button>
      <Button size="small" isPending={saving} isDisabled={!valid} onPress={save}>
        Save
      </Button>
    </div>
  )
}
