'use client'
import { MousePointerClick } from 'lucide-react'
import { JsonTree } from '@/components/data/json-tree'
import { Badge } from '@/components/ui/badge'
import { Button } from '@/components/ui/button'
import { firstCall } from '@/lib/builder/call'
import { valueAt } from '@/lib/builder/edit-yaml'
import type { TreeRow } from '@/lib/builder/tree'
import { useDraft } from '../draft'
import { type PickTarget, TARGETS, usePicking } from '../picking'

export interface ResponseTreeProps {
  sync: string
  body: unknown
  onRecordsPicked(): void
}

export function ResponseTree({ sync, body, onRecordsPicked }: ResponseTreeProps) {
  const { values, set } = useDraft()
  const [picking, setPicking] = usePicking()
  const placeOf = ({ setting }: PickTarget) => [...firstCall(sync), ...setting]
  // Until the records are chosen, that is what a click is for.
  const target = picking ?? (valueAt(values, placeOf(TARGETS.records)) === undefined ? TARGETS.records : undefined)

  function actionFor(row: TreeRow) {
    const path = target?.pathOf(row)
    if (!target || path === undefined) return undefined
    return () => {
      set(placeOf(target), path)
      setPicking(undefined)
      if (target === TARGETS.records) onRecordsPicked()
    }
  }

  function decorate(row: TreeRow) {
    const paths = [row.pointer, row.pattern || '/']
    const roles = Object.values(TARGETS).filter((role) => paths.includes(valueAt(values, placeOf(role)) as string))
    const suggested = target === TARGETS.records && row.kind === 'array' && row.pointer === row.pattern
    return (
      <>
        {roles.map(({ name }) => (
          <Badge key={name} tone="accent">
            {name}
          </Badge>
        ))}
        {target && actionFor(row) && (
          <span
            className={`rounded bg-accent px-1.5 font-sans text-2xs leading-4.5 font-medium text-on-accent ${suggested ? '' : 'hidden group-hover/row:block'}`}
          >
            Use as {target.name}
          </span>
        )}
      </>
    )
  }

  return (
    <>
      {target && (
        <div
          role="status"
          className="flex h-9 shrink-0 items-center gap-2 border-b bg-accent-wash pr-2 pl-4 text-xs font-medium text-accent"
        >
          <MousePointerClick />
          <p className="flex-1">{target.instruction}</p>
          {picking && (
            <Button variant="quiet" size="small" onPress={() => setPicking(undefined)}>
              Stop picking
            </Button>
          )}
        </div>
      )}
      <JsonTree label="Response body" value={body} actionFor={actionFor} decorate={decorate} />
    </>
  )
}
