'use client'
import { useVirtualizer } from '@tanstack/react-virtual'
import { ChevronRight } from 'lucide-react'
import { type KeyboardEvent, type ReactNode, useId, useMemo, useRef, useState } from 'react'
import { count } from '@/components/ui/format'
import { leafText, type TreeRow, visibleRows } from '@/lib/builder/tree'

interface JsonTreeProps {
  label: string
  value: unknown
  /** What a click or Enter does on this row. With nothing to do, the row opens or closes. */
  actionFor(row: TreeRow): (() => void) | undefined
  /** Badges and hints after the row's value. */
  decorate(row: TreeRow): ReactNode
}

const ROW_HEIGHT = 26
const INDENT = 16
const COLOURS = { string: 'text-string', number: 'text-number', boolean: 'text-keyword', null: 'text-keyword' }

export function JsonTree({ label, value, actionFor, decorate }: JsonTreeProps) {
  const id = useId()
  const scroller = useRef<HTMLDivElement>(null)
  const [toggled, setToggled] = useState<ReadonlySet<string>>(new Set())
  const [cursor, setCursor] = useState(0)
  const rows = useMemo(() => visibleRows(value, toggled), [value, toggled])
  const current = Math.min(cursor, rows.length - 1)
  const list = useVirtualizer({
    count: rows.length,
    getScrollElement: () => scroller.current,
    estimateSize: () => ROW_HEIGHT,
    paddingStart: 6,
    paddingEnd: 6,
    overscan: 12,
  })

  function toggle({ pointer, size }: TreeRow) {
    if (size === 0) return
    const next = new Set(toggled)
    if (!next.delete(pointer)) next.add(pointer)
    setToggled(next)
  }

  const activate = (row: TreeRow) => (actionFor(row) ?? (() => toggle(row)))()

  function moveTo(index: number) {
    const within = Math.max(0, Math.min(index, rows.length - 1))
    setCursor(within)
    list.scrollToIndex(within)
  }

  function onKeyDown(event: KeyboardEvent) {
    const row = rows[current] as TreeRow
    const keys: Record<string, () => void> = {
      ArrowDown: () => moveTo(current + 1),
      ArrowUp: () => moveTo(current - 1),
      ArrowRight: () => (row.expanded ? moveTo(current + 1) : toggle(row)),
      ArrowLeft: () => (row.expanded ? toggle(row) : moveTo(rows.indexOf(row.parent ?? row))),
      Home: () => moveTo(0),
      End: () => moveTo(rows.length),
      Enter: () => activate(row),
      ' ': () => toggle(row),
    }
    if (!keys[event.key]) return
    event.preventDefault()
    keys[event.key]?.()
  }

  return (
    <div
      ref={scroller}
      role="tree"
      tabIndex={0}
      aria-label={label}
      aria-activedescendant={`${id}-${current}`}
      onKeyDown={onKeyDown}
      className="group/tree min-h-0 flex-1 overflow-y-auto bg-surface font-mono text-xs outline-none"
    >
      <div className="relative" style={{ height: list.getTotalSize() }}>
        {list.getVirtualItems().map(({ index, start }) => {
          const row = rows[index] as TreeRow
          return (
            // biome-ignore lint/a11y/useKeyWithClickEvents lint/a11y/useFocusableInteractive: the tree holds the focus and handles the keys
            <div
              key={row.pointer}
              id={`${id}-${index}`}
              role="treeitem"
              aria-level={row.depth + 1}
              aria-posinset={row.position + 1}
              aria-setsize={row.parent?.size ?? 1}
              aria-expanded={row.size > 0 ? row.expanded : undefined}
              aria-selected={index === current}
              onClick={({ target }) => {
                setCursor(index)
                if ((target as Element).closest('[data-toggle]')) toggle(row)
                else activate(row)
              }}
              style={{ top: start, height: ROW_HEIGHT, paddingLeft: 4 + row.depth * INDENT }}
              className={`group/row absolute inset-x-2 flex items-center gap-2 rounded-md pr-2 whitespace-nowrap ring-accent ring-inset hover:bg-wash group-focus-visible/tree:aria-selected:ring-2 ${row.size > 0 || actionFor(row) ? 'cursor-pointer' : ''}`}
            >
              <span data-toggle className="-mr-1.5 grid h-full w-5 shrink-0 place-items-center text-faint">
                {row.size > 0 && <ChevronRight className={row.expanded ? 'rotate-90' : ''} />}
              </span>
              <span className={`max-w-1/2 shrink-0 truncate ${row.parent?.kind === 'object' ? '' : 'text-faint'}`}>
                {row.label}
              </span>
              <Value row={row} />
              {decorate(row)}
            </div>
          )
        })}
      </div>
    </div>
  )
}

function Value({ row }: { row: TreeRow }) {
  if (row.kind === 'array') return <span className="text-faint">[{count(row.size, 'item')}]</span>
  if (row.kind === 'object') return <span className="text-faint">{`{${count(row.size, 'field')}}`}</span>
  return <span className={`truncate ${COLOURS[row.kind]}`}>{leafText(row)}</span>
}
