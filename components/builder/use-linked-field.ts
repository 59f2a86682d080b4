import { useEffect, useEffectEvent } from 'react'
import { z } from 'zod'
import { attempt } from '@/lib/builder/result'
import type { KeyPath } from '@/lib/model/errors'

const keyPath = z.array(z.union([z.string(), z.number()]))

/** A failed run links here with `?field=`, the keys of the setting to fix. */
export function useLinkedField(open: (path: KeyPath) => void) {
  const arrive = useEffectEvent(() => {
    const field = attempt(() =>
      keyPath.parse(JSON.parse(new URLSearchParams(window.location.search).get('field') ?? '')),
    )
    if (field.ok) open(field.value)
  })
  useEffect(() => {
    // After a full load, the router starts to follow the history only in an effect of its own, which comes later.
    const timer = setTimeout(arrive)
    return () => clearTimeout(timer)
  }, [])
}
