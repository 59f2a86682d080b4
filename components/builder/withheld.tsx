'use client'
import { createContext, type ReactNode, use, useEffect, useState } from 'react'
import { fetchResult } from '@/lib/builder/result'
import { useDraft } from './draft'
import { secretsStored } from './use-secrets'

const PAUSE_MILLISECONDS = 300

const WithheldContext = createContext(new Map<string, string>())

/** Asks the server, whenever typing pauses, which secrets it would hold back from the draft. */
export function WithheldProvider({ children }: { children: ReactNode }) {
  const { source, text } = useDraft()
  const [withheld, setWithheld] = useState(new Map<string, string>())
  // Storing a secret renders the page again, which gives a new `source`.
  useEffect(() => {
    if (source.secrets.length === 0) return setWithheld(new Map())
    const controller = new AbortController()
    const timer = setTimeout(async () => {
      await secretsStored()
      const result = await fetchResult<Record<string, string>>(`/api/sources/${source.id}/withheld`, {
        method: 'POST',
        headers: { 'content-type': 'application/json' },
        body: JSON.stringify({ text }),
        signal: controller.signal,
      })
      if (result.ok) setWithheld(new Map(Object.entries(result.value)))
    }, PAUSE_MILLISECONDS)
    return () => {
      clearTimeout(timer)
      controller.abort()
    }
  }, [source, text])
  return <WithheldContext value={withheld}>{children}</WithheldContext>
}

/** The secrets that must be entered again, each with the reason. */
export const useWithheld = () => use(WithheldContext)
