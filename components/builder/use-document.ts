import { useEffect, useRef, useState } from 'react'
import { readValues, setValue } from '@/lib/builder/edit-yaml'
import { misplacedSecrets } from '@/lib/builder/secret-places'
import { type Typed, typeInto } from '@/lib/builder/typing'
import { UndoHistory } from '@/lib/builder/undo-history'
import type { KeyPath, Problem } from '@/lib/model/errors'
import { checkSource } from '@/lib/model/parse'
import { usePaced } from './use-paced'

/** A longer text is checked when typing pauses, and not at each keystroke. */
const CHECKED_AT_ONCE = 3000
const PAUSE_MILLISECONDS = 400

interface Reading extends Typed {
  readable: boolean
  problems: Problem[]
  /** False while `problems` are still those of an earlier text. */
  checked: boolean
}

/** The text being edited, what it reads as, and the way back. */
export function useDocument(initial: string, fileName: string) {
  function problemsOf(text: string): Problem[] {
    const { file, problems } = checkSource(text, fileName)
    return file ? misplacedSecrets(file) : problems
  }
  function read(text: string, before?: Reading): Reading {
    const values = readValues(text)
    // While the text is not YAML, the outline goes on showing the last that was.
    const shown = values === undefined ? before?.values : values
    return { text, values: shown, readable: values !== undefined, problems: problemsOf(text), checked: true }
  }

  // Several changes in one event must each see the one before, and are one step to undo.
  const [reading, latest] = usePaced(() => read(initial))
  const [history] = useState(() => new UndoHistory())
  const event = useRef<unknown>(undefined)

  function commit(next: Reading, place: unknown = {}, show = latest.show) {
    if (next.text === latest.current.text) return
    if (event.current === undefined) queueMicrotask(() => (event.current = undefined))
    event.current ??= place
    history.record(latest.current.text, event.current)
    show(next)
  }

  /** Changes that follow each other closely with the same `place` are one step to undo. */
  function change(rewrite: (text: string) => string, place?: string) {
    commit(read(rewrite(latest.current.text), latest.current), place)
  }

  function write(path: KeyPath, value: unknown, show: typeof latest.show) {
    const now = latest.current
    const isScalar = typeof value === 'string' || typeof value === 'bigint'
    const place = isScalar && document.activeElement?.closest('[data-draft]') ? JSON.stringify(path) : undefined
    const typed = isScalar && now.readable ? typeInto(now, path, value) : undefined
    if (!typed) return change((text) => setValue(text, path, value), place)
    const checked = typed.text.length <= CHECKED_AT_ONCE
    commit({ ...now, ...typed, checked, problems: checked ? problemsOf(typed.text) : now.problems }, place, show)
  }

  useEffect(() => {
    if (reading.checked) return
    // Typing may have gone on, and not be drawn yet.
    const check = () =>
      latest.current === reading && latest.show({ ...reading, checked: true, problems: problemsOf(reading.text) })
    const timer = setTimeout(check, PAUSE_MILLISECONDS)
    return () => clearTimeout(timer)
  }, [reading, latest])

  function travel(direction: 'undo' | 'redo') {
    const text = history[direction](latest.current.text)
    if (text !== undefined) latest.show(read(text, latest.current))
  }

  const { text, values, readable, problems } = reading
  return {
    text,
    values,
    /** Forms can edit any YAML, valid source or not. */
    readable,
    problems,
    /** The text with the changes of this very event. */
    latestText: () => latest.current.text,
    change,
    set: (path: KeyPath, value: unknown) => write(path, value, latest.show),
    /** Like `set`, for a keystroke. Its field must read `latest`, and call `latest.flush` when it is left. */
    type: (path: KeyPath, value: unknown) => write(path, value, latest.showSoon),
    latest,
    /** Several settings at once, as one step to undo. */
    setAll: (edits: readonly (readonly [path: KeyPath, value: unknown])[]) =>
      change((text) => edits.reduce((text, [path, value]) => setValue(text, path, value), text)),
    canUndo: history.canUndo,
    canRedo: history.canRedo,
    undo: () => travel('undo'),
    redo: () => travel('redo'),
  }
}
