'use client'
import { useRouter } from 'next/navigation'
import { useEffect } from 'react'

/** While this is on a page, the page is rendered again every two seconds. */
export function KeepFresh() {
  const router = useRouter()
  useEffect(() => {
    const timer = setInterval(() => router.refresh(), 2000)
    return () => clearInterval(timer)
  }, [router])
  return null
}
