'use client'
import { use, useEffect, useEffectEvent, useRef, useState } from 'react'
import { flushSync } from 'react-dom'
import { ThemeContext } from '@/components/shell/theme-toggle'
import { matching, nameBeingTyped } from '@/lib/builder/completions'
import { differingSpan, pathAtOffset } from '@/lib/builder/yaml-places'
import { importerOf } from '@/lib/importers/registry'
import type { KeyPath } from '@/lib/model/errors'
import { readYaml } from '@/lib/model/read-yaml'
import { useDraft } from '../draft'
import { useNames } from '../use-names'
import { type Selection, useSelection } from '../use-selection'
import type { Paste } from './conversion-offer'
import { followTheme, monaco, OPTIONS } from './monaco'

type Editor = monaco.editor.IStandaloneCodeEditor

/** The draft follows when typing pauses, so that a keystroke costs no more in a long source. */
const PAUSE_MILLISECONDS = 250

function pathOf({ sync, call, connection, page }: Selection): KeyPath {
  if (sync !== undefined) return page || !call ? ['syncs', sync] : call
  return connection !== undefined ? ['connections', connection] : page === 'params' ? ['params'] : []
}

function goTo(editor: Editor, lineNumber: number) {
  editor.setPosition({ lineNumber, column: editor.getModel()?.getLineFirstNonWhitespaceColumn(lineNumber) || 1 })
  editor.revealLineNearTop(lineNumber, monaco.editor.ScrollType.Immediate)
}

export default function CodeEditor({
  jump,
  onForeignPaste,
}: {
  jump?: { line: number }
  onForeignPaste(paste: Paste): void
}) {
  const { text, problems, latestText, change, undo, redo } = useDraft()
  const namesAt = useNames()
  const selected = pathOf(useSelection())
  const [theme] = use(ThemeContext)
  const host = useRef<HTMLDivElement>(null)
  const [editor, setEditor] = useState<Editor>()
  /** Set while the editor has text that the draft lacks. */
  const pending = useRef<ReturnType<typeof setTimeout>>(undefined)

  const handOver = useEffectEvent((editor: Editor) => {
    if (pending.current === undefined) return
    clearTimeout(pending.current)
    pending.current = undefined
    change(() => editor.getValue(), 'yaml')
  })
  const travel = useEffectEvent((direction: 'undo' | 'redo') => (direction === 'undo' ? undo() : redo()))
  const complete = useEffectEvent((model: monaco.editor.ITextModel, position: monaco.Position) => {
    const line = model.getLineContent(position.lineNumber).slice(0, position.column - 1)
    const typed = nameBeingTyped(line, false)
    if (typed === undefined) return []
    const range = monaco.Range.fromPositions(position.delta(0, -typed.length), position)
    const names = matching(namesAt(pathAtOffset(model.getValue(), model.getOffsetAt(position))), typed)
    const kind = monaco.languages.CompletionItemKind.Variable
    return names.map(({ name, about }) => ({ label: name, detail: about, insertText: name, kind, range }))
  })

  useEffect(() => {
    const system = window.matchMedia('(prefers-color-scheme: dark)')
    followTheme()
    system.addEventListener('change', followTheme)
    return () => system.removeEventListener('change', followTheme)
  }, [theme])

  useEffect(() => {
    const model = monaco.editor.createModel(latestText(), 'yaml', monaco.Uri.parse('inmemory://inlet/source.yaml'))
    model.updateOptions({
      tabSize: 2,
      insertSpaces: true,
      bracketColorizationOptions: { enabled: false, independentColorPoolPerBracketType: false },
    })
    const editor = monaco.editor.create(host.current as HTMLElement, { ...OPTIONS, model })
    void document.fonts.ready.then(monaco.editor.remeasureFonts)
    const flush = () => handOver(editor)
    let texts = [model.getValue()]
    model.onDidChangeContent(() => {
      texts = [model.getValue(), texts[0] as string]
      clearTimeout(pending.current)
      pending.current = texts[0] === latestText() ? undefined : setTimeout(flush, PAUSE_MILLISECONDS)
    })
    editor.onDidBlurEditorText(flush)
    editor.onDidPaste(({ range }) => {
      flush()
      const pasted = model.getValueInRange(range)
      const [after = '', before = ''] = texts
      if (importerOf({ name: '', text: pasted })) onForeignPaste({ pasted, before, after })
    })

    // Undo is the draft's, so that it goes back through what was done in the forms too.
    const { KeyMod, KeyCode } = monaco
    const keys = { undo: [KeyCode.KeyZ], redo: [KeyMod.Shift | KeyCode.KeyZ, KeyCode.KeyY] }
    const actions = (['undo', 'redo'] as const).map((id) =>
      editor.addAction({
        id: `inlet.${id}`,
        label: id,
        keybindings: keys[id].map((key) => KeyMod.CtrlCmd | key),
        keybindingContext: 'editorTextFocus',
        run() {
          flush()
          travel(id)
        },
      }),
    )
    const names = monaco.languages.registerCompletionItemProvider('yaml', {
      triggerCharacters: ['{', '.'],
      provideCompletionItems: (model, position) => ({ suggestions: complete(model, position), incomplete: true }),
    })

    // Ctrl, held for Ctrl+S, hands over what was just typed, and so does a closing page.
    const beforeShortcut = (event: KeyboardEvent) =>
      (event.ctrlKey || event.metaKey) && pending.current && flushSync(flush)
    window.addEventListener('keydown', beforeShortcut, true)
    window.addEventListener('beforeunload', flush)
    setEditor(editor)
    return () => {
      window.removeEventListener('keydown', beforeShortcut, true)
      window.removeEventListener('beforeunload', flush)
      flush()
      for (const each of [...actions, names, editor, model]) each.dispose()
    }
  }, [])

  // A change from elsewhere replaces only what differs, so that the view stays where it is.
  useEffect(() => {
    const model = editor?.getModel()
    if (!editor || !model || pending.current !== undefined || text !== latestText()) return
    const span = differingSpan(model.getValue(), text)
    if (!span) return
    const range = monaco.Range.fromPositions(model.getPositionAt(span.start), model.getPositionAt(span.end))
    model.applyEdits([{ range, text: span.text }])
    clearTimeout(pending.current)
    pending.current = undefined
    if (!editor.hasTextFocus()) return
    const position = model.getPositionAt(span.start + span.text.length)
    editor.setPosition(position)
    editor.revealPositionInCenterIfOutsideViewport(position)
  }, [editor, text])

  useEffect(() => {
    const model = editor?.getModel()
    if (!model) return
    const markers = problems.map(({ message, fix, place }) => {
      const line = Math.min(place?.line ?? 1, model.getLineCount())
      const columns = {
        startColumn: model.getLineFirstNonWhitespaceColumn(line),
        endColumn: model.getLineMaxColumn(line),
      }
      const words = [message, fix].join(' ').trim()
      return {
        severity: monaco.MarkerSeverity.Error,
        message: words,
        startLineNumber: line,
        endLineNumber: line,
        ...columns,
      }
    })
    monaco.editor.setModelMarkers(model, 'inlet', markers)
  }, [editor, problems])

  // It follows the outline, but never takes the cursor from someone who is typing.
  useEffect(() => {
    if (editor && !editor.hasTextFocus()) goTo(editor, readYaml(editor.getValue(), '').locate(...selected).line)
  }, [editor, JSON.stringify(selected)])

  useEffect(() => {
    if (!editor || !jump) return
    goTo(editor, Math.min(jump.line, editor.getModel()?.getLineCount() ?? 1))
    editor.focus()
  }, [editor, jump])

  return <div ref={host} className="min-h-0 flex-1" />
}
