'use client'
import { CircleCheck, CircleSlash, CircleX, Clock, LoaderCircle } from 'lucide-react'
import { useEffect, useState } from 'react'
import { formatAge } from '@/components/ui/format'
import type { RunStatus } from '@/lib/store/runs'

const LOOKS = {
  queued: { Icon: Clock, label: 'Queued', className: 'text-faint' },
  running: { Icon: LoaderCircle, label: 'Running', className: 'text-accent motion-safe:animate-spin' },
  succeeded: { Icon: CircleCheck, label: 'Succeeded', className: 'text-good' },
  failed: { Icon: CircleX, label: 'Failed', className: 'text-bad' },
  cancelled: { Icon: CircleSlash, label: 'Cancelled', className: 'text-faint' },
}

export function RunIcon({ status }: { status: RunStatus }) {
  const { Icon, label, className } = LOOKS[status]
  return <Icon role="img" aria-label={label} className={className} />
}

/** How long ago something was, kept up to date. */
export function Age({ since }: { since: string }) {
  const [now, setNow] = useState(Date.now)
  useEffect(() => {
    const timer = setInterval(() => setNow(Date.now()), 20_000)
    return () => clearInterval(timer)
  }, [])
  return (
    <time dateTime={since} title={since} suppressHydrationWarning>
      {formatAge(now - Date.parse(since))}
    </time>
  )
}
