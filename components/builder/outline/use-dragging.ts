import { type DragEvent, useState } from 'react'
import { isWithin } from '@/lib/builder/call-sections'
import { keysAt } from '@/lib/builder/edit-yaml'
import type { KeyPath } from '@/lib/model/errors'
import { useDraft } from '../draft'
import { useArranging } from './use-arranging'

type Side = 'before' | 'after' | 'inside'

const MARKS: Record<Side, string> = {
  before: 'shadow-[0_-2px_0_var(--color-accent)]',
  after: 'shadow-[0_2px_0_var(--color-accent)]',
  inside: 'rounded-md ring-2 ring-accent ring-inset',
}

/** Dragging in the outline. An item lands before or after one of its kind; a call also inside a call or a sync. */
export function useDragging() {
  const { values } = useDraft()
  const { moveCall, moveEntry } = useArranging()
  const [dragged, setDragged] = useState<KeyPath>()
  const [over, setOver] = useState<{ id: string; side: Side }>()

  function sideOf(path: KeyPath, { currentTarget, clientY }: DragEvent): Side | undefined {
    if (!dragged || isWithin(path, dragged) || path[0] !== dragged[0]) return undefined
    const { top, height } = currentTarget.getBoundingClientRect()
    const share = (clientY - top) / height
    if (dragged.length === 2) return path.length > 2 ? undefined : share < 0.5 ? 'before' : 'after'
    if (path.length === 2) return 'inside'
    return share < 0.3 ? 'before' : share > 0.7 ? 'after' : 'inside'
  }

  function drop(from: KeyPath, path: KeyPath, side: Side) {
    const past = Number(side === 'after')
    const names = keysAt(values, path.slice(0, -1)).filter((name) => name !== from[1])
    if (side === 'inside') moveCall(from, [...path, 'calls', keysAt(values, [...path, 'calls']).length])
    else if (from.length > 2) moveCall(from, path.with(-1, Number(path.at(-1)) + past))
    else moveEntry(from, names.indexOf(String(path[1])) + past)
  }

  function end() {
    setDragged(undefined)
    setOver(undefined)
  }

  return (path: KeyPath) => {
    const id = JSON.stringify(path)
    return {
      draggable: true,
      className: over?.id === id ? MARKS[over.side] : '',
      onDragStart(event: DragEvent) {
        event.dataTransfer.setData('application/x-inlet-item', id)
        event.dataTransfer.effectAllowed = 'move'
        setDragged(path)
      },
      onDragOver(event: DragEvent) {
        const side = sideOf(path, event)
        if (side) event.preventDefault()
        if (over?.id !== id || over.side !== side) setOver(side && { id, side })
      },
      onDrop(event: DragEvent) {
        const side = sideOf(path, event)
        if (dragged && side) drop(dragged, path, side)
        end()
      },
      onDragEnd: end,
    }
  }
}
