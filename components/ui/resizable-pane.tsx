'use client'
import { type KeyboardEvent, type PointerEvent, type ReactNode, useLayoutEffect, useRef, useState } from 'react'

interface ResizablePaneProps {
  /** Names its edge for screen readers, and its width in the browser's storage. */
  name: string
  /** A CSS width, until the user sets another. */
  initial: string
  min: number
  max: number
  children: ReactNode
}

const STEP = 16

/** A pane whose right edge is dragged, or moved with the arrow keys. A double click puts it back. */
export function ResizablePane({ name, initial, min, max, children }: ResizablePaneProps) {
  const storageKey = `inlet-width:${name}`
  const pane = useRef<HTMLDivElement>(null)
  const [width, setWidth] = useState<number>()
  const [drawn, setDrawn] = useState(min)
  useLayoutEffect(() => setWidth(Number(localStorage.getItem(storageKey)) || undefined), [storageKey])
  useLayoutEffect(() => setDrawn(pane.current?.offsetWidth ?? 0), [width, initial])

  function resize(wanted?: number) {
    const next = wanted === undefined ? undefined : Math.round(Math.min(max, Math.max(min, wanted)))
    setWidth(next)
    localStorage.setItem(storageKey, String(next ?? ''))
  }
  function drag({ currentTarget, pointerId, clientX }: PointerEvent) {
    if (currentTarget.hasPointerCapture(pointerId)) resize(clientX - (pane.current?.getBoundingClientRect().left ?? 0))
  }
  function press(event: KeyboardEvent) {
    const now = pane.current?.offsetWidth ?? min
    const wanted = { ArrowLeft: now - STEP, ArrowRight: now + STEP, Home: min, End: max }[event.key]
    if (wanted === undefined) return
    event.preventDefault()
    resize(wanted)
  }

  return (
    <div ref={pane} style={{ width: width ?? initial, minWidth: min }} className="relative flex flex-col border-r">
      {children}
      <hr
        tabIndex={0}
        aria-label={`Width of the ${name}`}
        aria-orientation="vertical"
        aria-valuemin={min}
        aria-valuemax={max}
        aria-valuenow={drawn}
        className="absolute inset-y-0 -right-1 z-10 h-auto w-1.75 cursor-col-resize touch-none border-x-2 border-y-0 border-transparent bg-clip-padding outline-none transition-colors select-none hover:bg-accent focus-visible:bg-accent active:bg-accent"
        onPointerDown={({ currentTarget, pointerId }) => currentTarget.setPointerCapture(pointerId)}
        onPointerMove={drag}
        onKeyDown={press}
        onDoubleClick={() => resize()}
      />
    </div>
  )
}
