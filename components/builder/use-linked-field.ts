import { useSearchParams } from 'next/navigation'
import { useEffect, useEffectEvent, useState } from 'react'
import { z } from 'zod'
import { callAround } from '@/lib/builder/call'
import { attempt } from '@/lib/builder/result'
import type { KeyPath } from '@/lib/model/errors'
import { ownerOf } from './outline/use-arranging'
import { useSelection } from './use-selection'

const keyPath = z.array(z.union([z.string(), z.number()]))

/** A failed run links here with `?field=`, the keys of the setting to fix. `reveal` is called once its form is drawn. */
export function useLinkedField(reveal: (path: KeyPath) => void) {
  const { select } = useSelection()
  const field = useSearchParams().get('field')
  const [linked] = useState(() => attempt(() => keyPath.parse(JSON.parse(field ?? ''))))
  const follow = useEffectEvent(() => {
    if (!linked.ok) return
    const path = linked.value
    // Selecting takes `field` out of the address. A call as a whole has no control, so its path stands for it.
    if (field) select(ownerOf(path), 'replaceState')
    else reveal(callAround(path)?.length === path.length ? [...path, 'path'] : path)
  })
  useEffect(() => {
    // After a full load, the router starts to follow the history only in an effect of its own, which comes later.
    const timer = setTimeout(follow)
    return () => clearTimeout(timer)
  }, [field])
}
