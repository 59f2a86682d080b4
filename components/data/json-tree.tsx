'use client'
import { useVirtualizer } from '@tanstack/react-virtual'
import { ChevronRight } from 'lucide-react'
import { type KeyboardEvent, type MouseEvent, type ReactNode, type Ref, useId, useMemo, useRef, useState } from 'react'
import { count } from '@/components/ui/format'
import { type Found, isLeaf, leafText, type Root, type TreeRow, visibleRows } from '@/lib/builder/tree'

export interface Point {
  x: number
  y: number
}

interface JsonTreeProps {
  label: string
  roots: Root[]
  /** Narrows the tree to what a search found. */
  search?: { found: Found; pattern: RegExp }
  ref?: Ref<HTMLDivElement>
  /** A click or Enter. Returns false if there is nothing to do, and the row then opens or closes. */
  onActivate(row: TreeRow, at: Point): boolean
  /** A right-click, or the menu key. */
  onMenu(row: TreeRow, at: Point): void
  onSearch(): void
  /** Badges and hints after the row's value. */
  decorate(row: TreeRow): ReactNode
}

const ROW_HEIGHT = 26
const INDENT = 16
const PAGE = 15
const COLOURS: Partial<Record<TreeRow['kind'], string>> = { string: 'text-string', number: 'text-number' }

export function JsonTree({ label, roots, search, ref, onActivate, onMenu, onSearch, decorate }: JsonTreeProps) {
  const id = useId()
  const scroller = useRef<HTMLDivElement>(null)
  const [toggled, setToggled] = useState<ReadonlySet<string>>(new Set())
  const rows = useMemo(() => visibleRows(roots, toggled, search?.found), [roots, toggled, search?.found])
  const [cursor, setCursor] = useState(() =>
    rows.findIndex((row) => (search ? !row.expanded : row.origin !== 'headers')),
  )
  const current = Math.max(0, Math.min(cursor, rows.length - 1))
  const list = useVirtualizer({
    count: rows.length,
    getScrollElement: () => scroller.current,
    estimateSize: () => ROW_HEIGHT,
    paddingStart: 6,
    paddingEnd: 6,
    overscan: 12,
  })
  const inView = list.getVirtualItems()

  function toggle(row: TreeRow) {
    if (row.size === 0) return
    const next = new Set(toggled)
    if (!next.delete(row.id)) next.add(row.id)
    setToggled(next)
  }

  function moveTo(index: number) {
    const within = Math.max(0, Math.min(index, rows.length - 1))
    setCursor(within)
    list.scrollToIndex(within)
  }

  /** Just under the row's label. */
  function pointOf(index: number): Point {
    const element = document.getElementById(`${id}-${index}`)?.children[1]
    const { left = 0, top = 0 } = (element ?? scroller.current)?.getBoundingClientRect() ?? {}
    return { x: left, y: top + 18 }
  }

  function onKeyDown(event: KeyboardEvent) {
    const row = rows[current]
    if (!row) return
    const keys: Record<string, () => void> = {
      ArrowDown: () => moveTo(current + 1),
      ArrowUp: () => moveTo(current - 1),
      ArrowRight: () => (row.expanded ? moveTo(current + 1) : toggle(row)),
      ArrowLeft: () => (row.expanded ? toggle(row) : moveTo(rows.indexOf(row.parent ?? row))),
      PageDown: () => moveTo(current + PAGE),
      PageUp: () => moveTo(current - PAGE),
      Home: () => moveTo(0),
      End: () => moveTo(rows.length),
      Enter: () => onActivate(row, pointOf(current)) || toggle(row),
      ContextMenu: () => onMenu(row, pointOf(current)),
      ' ': () => toggle(row),
      '/': onSearch,
    }
    const handle = keys[event.shiftKey && event.key === 'F10' ? 'ContextMenu' : event.key]
    if (!handle) return
    event.preventDefault()
    handle()
  }

  function onPointer(event: MouseEvent, row: TreeRow, index: number) {
    event.preventDefault()
    setCursor(index)
    if (event.type === 'contextmenu') onMenu(row, { x: event.clientX, y: event.clientY })
    else if ((event.target as Element).closest('[data-toggle]') || !onActivate(row, pointOf(index))) toggle(row)
  }

  return (
    <div ref={scroller} className="min-h-0 flex-1 overflow-y-auto bg-surface font-mono text-xs">
      <div
        ref={ref}
        role="tree"
        tabIndex={0}
        aria-label={label}
        aria-activedescendant={inView.some(({ index }) => index === current) ? `${id}-${current}` : undefined}
        onKeyDown={onKeyDown}
        className="group/tree relative outline-none"
        style={{ height: list.getTotalSize() }}
      >
        {inView.map(({ index, start }) => {
          const row = rows[index] as TreeRow
          return (
            // biome-ignore lint/a11y/useKeyWithClickEvents lint/a11y/useFocusableInteractive: the tree holds the focus and handles the keys
            <div
              key={row.id}
              id={`${id}-${index}`}
              role="treeitem"
              aria-level={row.depth + 1}
              aria-posinset={row.position + 1}
              aria-setsize={row.parent?.size ?? roots.length}
              aria-expanded={row.size > 0 ? row.expanded : undefined}
              aria-selected={index === current}
              onClick={(event) => onPointer(event, row, index)}
              onContextMenu={(event) => onPointer(event, row, index)}
              style={{ top: start, height: ROW_HEIGHT, paddingLeft: 4 + Math.min(row.depth, 16) * INDENT }}
              className="group/row absolute inset-x-2 flex cursor-pointer items-center gap-2 overflow-hidden rounded-md pr-2 whitespace-nowrap ring-accent ring-inset hover:bg-wash group-focus-visible/tree:aria-selected:ring-2"
            >
              <span data-toggle className="-mr-1.5 grid h-full w-5 shrink-0 place-items-center text-faint">
                {row.size > 0 && <ChevronRight className={row.expanded ? 'rotate-90' : ''} />}
              </span>
              <span
                className={`max-w-1/2 shrink-0 truncate ${!row.parent || row.parent.kind === 'array' ? 'text-faint' : ''}`}
              >
                <Marked text={row.label} pattern={row.parent?.kind === 'array' ? undefined : search?.pattern} />
              </span>
              {isLeaf(row) ? (
                <span className={`truncate ${COLOURS[row.kind] ?? 'text-keyword'}`}>
                  <Marked text={leafText(row)} pattern={search?.pattern} />
                </span>
              ) : (
                <span className="text-faint">{sizeOf(row)}</span>
              )}
              {decorate(row)}
            </div>
          )
        })}
      </div>
    </div>
  )
}

function sizeOf({ kind, size, origin }: TreeRow): string {
  // The tree of markup holds only the first few of each kind, so a count would mislead.
  if (kind === 'element') return ''
  return kind === 'array' ? `[${count(size, 'item')}]` : `{${count(size, origin === 'headers' ? 'header' : 'field')}}`
}

function Marked({ text, pattern }: { text: string; pattern?: RegExp }) {
  const match = pattern?.exec(text)
  if (!match) return text
  return (
    <>
      {text.slice(0, match.index)}
      <mark className="rounded-xs bg-warn-wash font-semibold text-warn">{match[0]}</mark>
      {text.slice(match.index + match[0].length)}
    </>
  )
}
