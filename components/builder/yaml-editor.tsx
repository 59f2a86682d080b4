'use client'
import { useEffect, useRef } from 'react'
import { useDraft } from './draft'

/** `jump` is a new object each time that the cursor should move, even to the same line. */
export function YamlEditor({ jump }: { jump?: { line: number } }) {
  const { text, problems, change } = useDraft()
  const input = useRef<HTMLTextAreaElement>(null)
  const gutter = useRef<HTMLDivElement>(null)
  const faulty = new Set(problems.map(({ place }) => place?.line))
  const lines = text.split('\n').map((_, index) => index + 1)

  useEffect(() => {
    if (!jump || !input.current) return
    const before = input.current.value.split('\n', jump.line).join('\n').length
    input.current.setSelectionRange(before, before)
    input.current.focus()
  }, [jump])

  return (
    <div className="flex min-h-0 flex-1 font-mono text-xs leading-5">
      <div
        ref={gutter}
        aria-hidden
        className="w-11 shrink-0 overflow-hidden border-r bg-canvas pt-3 pb-10 text-right text-faint select-none"
      >
        {lines.map((line) => (
          <div key={line} className={`pr-2 ${faulty.has(line) ? 'bg-bad-wash font-semibold text-bad' : ''}`}>
            {line}
          </div>
        ))}
      </div>
      <textarea
        ref={input}
        aria-label="Source YAML"
        wrap="off"
        spellCheck={false}
        autoCapitalize="off"
        value={text}
        onChange={({ target }) => change(() => target.value)}
        onScroll={({ currentTarget }) => gutter.current?.scrollTo({ top: currentTarget.scrollTop })}
        className="min-w-0 flex-1 resize-none p-3 outline-none"
      />
    </div>
  )
}
