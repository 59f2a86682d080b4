'use client'
import { useRouter } from 'next/navigation'
import { createContext, type ReactNode, use, useEffect, useEffectEvent, useState } from 'react'
import { saveSource } from '@/app/sources/actions'
import { reach } from '@/lib/builder/result'
import type { Problem } from '@/lib/model/errors'
import type { Head } from '@/lib/store/drafts'
import { DraftKeeper, type Keeping } from './draft-keeper'
import { useDocument } from './use-document'

const PAUSE_MILLISECONDS = 500
const RETRY_MILLISECONDS = 3000

export interface SavedSource {
  id: string
  name: string
  text: string
  version: number
  /** What there is to edit: the draft, or else this version. */
  head: Head
  /** Names only: a secret's value never leaves the server. */
  secrets: string[]
  /** Why the Connect from which the browser has just come back failed. */
  connectFailure?: Problem
}

function useDraftState(source: SavedSource) {
  const router = useRouter()
  const editing = useDocument(source.head.text, `${source.name}.yaml`)
  const { text, latestText, change } = editing
  const [keeping, setKeeping] = useState<Keeping>({ stored: source.head.text })
  const [keeper] = useState(() => new DraftKeeper(source.id, source.head, latestText, setKeeping))
  const [saving, setSaving] = useState(false)
  const [failure, setFailure] = useState<Problem>()
  const [secretsChangedAt, setSecretsChangedAt] = useState(0)

  const catchUp = useEffectEvent(() => {
    void keeper.catchUp((newest) => {
      if (newest !== latestText()) change(() => newest)
      if (keeper.base > source.version) router.refresh()
    })
  })
  const resume = useEffectEvent(() => {
    const left = keeper.resume()
    if (left !== undefined) change(() => left)
  })
  useEffect(() => {
    const leave = () => keeper.leave()
    resume()
    window.addEventListener('focus', catchUp)
    window.addEventListener('pagehide', leave)
    return () => {
      window.removeEventListener('focus', catchUp)
      window.removeEventListener('pagehide', leave)
      leave()
    }
  }, [keeper])
  // The Back button brings a page as it was, and a new version may have been saved in another tab.
  useEffect(() => catchUp(), [source.version])

  useEffect(() => setFailure(undefined), [text])
  useEffect(() => {
    if (text === keeping.stored || keeping.theirs) return
    const timer = setTimeout(() => keeper.flush(), keeping.fault ? RETRY_MILLISECONDS : PAUSE_MILLISECONDS)
    return () => clearTimeout(timer)
  }, [text, keeping, keeper])

  /** Makes the draft a version. Resolves to whether the text is now saved. */
  function save(): Promise<boolean> {
    setSaving(true)
    const saved = keeper.inTurn(async () => {
      const sent = latestText()
      if (sent === source.text) return true
      if (!(await keeper.write(sent))) return false
      const result = await reach(saveSource({ id: source.id, text: sent, base: keeper.base, stamp: keeper.stamp }))
      if (!result.ok) setFailure(result.problem)
      else {
        // What was saved may differ from what was sent, by the credentials that were moved into secrets.
        if (latestText() === sent) change(() => result.value.text)
        keeper.accept({ text: result.value.text, base: result.value.version })
      }
      return result.ok
    })
    return saved.finally(() => setSaving(false))
  }

  /** Ends a conflict. Whichever text gives way can be brought back by Undo. */
  function settle(winner: 'mine' | 'theirs') {
    const { theirs } = keeping
    if (!theirs) return
    const mine = latestText()
    keeper.accept(theirs)
    change(() => theirs.text)
    // Apart from the change above, so that it is a step of its own.
    queueMicrotask(() => {
      if (winner === 'mine') change(() => mine)
      void keeper.inTurn(() => keeper.write(latestText())).then(() => router.refresh())
    })
  }

  return {
    ...editing,
    source,
    unsaved: text !== source.text,
    saving,
    keeping,
    /** Why the last request to the server failed. */
    failure,
    setFailure,
    /** Results fetched before this used an older secret. */
    secretsChangedAt,
    setSecretsChangedAt,
    save,
    settle,
    discard: () => change(() => source.text),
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
