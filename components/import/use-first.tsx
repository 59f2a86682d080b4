import { useState } from 'react'
import { Button } from '@/components/ui/button'
import { formatNumber } from '@/components/ui/format'

const AT_ONCE = 100

/** The start of a list that may have thousands of items, and a button for more of it. */
export function useFirst<T>(items: T[]) {
  const [length, setLength] = useState(AT_ONCE)
  const rest = items.length - length
  const more = rest > 0 && (
    <Button variant="quiet" size="small" className="m-2 self-center" onPress={() => setLength(length + AT_ONCE)}>
      Show more ({formatNumber(rest)} left)
    </Button>
  )
  return { shown: items.slice(0, length), more }
}
