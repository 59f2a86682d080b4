'use client'
import { useRouter } from 'next/navigation'
import { useEffect, useTransition } from 'react'

/** While this is on a page that is in view, the page is rendered again, `seconds` after the last time. */
export function KeepFresh({ seconds = 2 }: { seconds?: number }) {
  const router = useRouter()
  const [isPending, startTransition] = useTransition()
  useEffect(() => {
    if (isPending) return
    const timer = setInterval(() => document.hidden || startTransition(() => router.refresh()), seconds * 1000)
    return () => clearInterval(timer)
  }, [router, seconds, isPending])
  return null
}
