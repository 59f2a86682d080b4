'use client'
import { useRouter } from 'next/navigation'
import { createContext, type ReactNode, use, useEffect, useMemo, useRef, useState } from 'react'
import { saveSource } from '@/app/sources/actions'
import { readValues, setValue } from '@/lib/builder/edit-yaml'
import { reach } from '@/lib/builder/result'
import { misplacedSecrets } from '@/lib/builder/secret-places'
import type { KeyPath, Problem } from '@/lib/model/errors'
import { checkSource } from '@/lib/model/parse'

export interface SavedSource {
  id: string
  name: string
  text: string
  version: number
  /** Names only: a secret's value never leaves the server. */
  secrets: string[]
  /** Why the Connect from which the browser has just come back failed. */
  connectFailure?: Problem
}

/** Text being edited, and the saved version that it started from. */
interface Edit {
  text: string
  base: number
}

function useDraftState(source: SavedSource) {
  const router = useRouter()
  const storageKey = `inlet-draft:${source.id}`
  const [edit, setEdit] = useState<Edit>()
  const [saving, setSaving] = useState(false)
  const [failure, setFailure] = useState<Problem>()
  const [secretsChangedAt, setSecretsChangedAt] = useState(0)
  // Several changes in one event must each see the one before.
  const latest = useRef(edit)
  const text = edit?.text ?? source.text

  function replace(next: Edit | undefined) {
    latest.current = next
    setEdit(next)
    setFailure(undefined)
    if (next) sessionStorage.setItem(storageKey, JSON.stringify(next))
    else sessionStorage.removeItem(storageKey)
  }

  // Unsaved work outlives a reload, or a visit to another page. Once the server's text matches, it is no longer needed.
  useEffect(() => {
    const kept: Edit | null = JSON.parse(sessionStorage.getItem(storageKey) ?? 'null')
    latest.current = kept && kept.text !== source.text ? kept : undefined
    setEdit(latest.current)
    if (!latest.current) sessionStorage.removeItem(storageKey)
  }, [storageKey, source.text])

  const read = useMemo(() => readValues(text), [text])
  const problems = useMemo(() => {
    const { file, problems } = checkSource(text, `${source.name}.yaml`)
    return file ? misplacedSecrets(file) : problems
  }, [text, source.name])
  // While the text is not YAML, the outline goes on showing the last that was.
  const [values, setValues] = useState(read)
  if (read !== undefined && read !== values) setValues(read)

  function change(rewrite: (text: string) => string) {
    const { text, base } = latest.current ?? { text: source.text, base: source.version }
    replace({ text: rewrite(text), base })
  }

  /** Resolves to whether the text is now saved. */
  async function save(): Promise<boolean> {
    if (!latest.current || latest.current.text === source.text) return true
    setSaving(true)
    const sent = latest.current
    const result = await reach(saveSource({ id: source.id, ...sent }))
    setSaving(false)
    // What was saved may differ from what was sent, by the credentials that were moved into secrets.
    if (!result.ok) setFailure(result.problem)
    else if (latest.current)
      replace({ text: latest.current === sent ? result.value.text : latest.current.text, base: result.value.version })
    return result.ok
  }

  function discard() {
    replace(undefined)
    // The reason to give up may be that someone else has saved.
    router.refresh()
  }

  return {
    source,
    text,
    values,
    /** Forms can edit any YAML, valid source or not. */
    readable: read !== undefined,
    problems,
    unsaved: text !== source.text,
    saving,
    /** Why the last request to the server failed. */
    failure,
    setFailure,
    /** Results fetched before this used an older secret. */
    secretsChangedAt,
    setSecretsChangedAt,
    /** The text with the changes of this very event. */
    latestText: () => latest.current?.text ?? source.text,
    change,
    set: (path: KeyPath, value: unknown) => change((text) => setValue(text, path, value)),
    /** Several settings at once, as one step to undo. */
    setAll: (edits: readonly (readonly [path: KeyPath, value: unknown])[]) =>
      change((text) => edits.reduce((text, [path, value]) => setValue(text, path, value), text)),
    save,
    discard,
  }
}

const DraftContext = createContext<ReturnType<typeof useDraftState> | null>(null)

export function DraftProvider({ source, children }: { source: SavedSource; children: ReactNode }) {
  return <DraftContext value={useDraftState(source)}>{children}</DraftContext>
}

export function useDraft() {
  const draft = use(DraftContext)
  if (!draft) throw new Error('useDraft needs a DraftProvider above it')
  return draft
}
