'use client'
import { Store } from 'lucide-react'
import type { ComponentProps } from 'react'
import { openDemo } from '@/app/sources/actions'
import { Button } from '@/components/ui/button'
import { useLeavingAction } from './use-leaving-action'

export function TryDemo(look: Pick<ComponentProps<typeof Button>, 'variant' | 'size'>) {
  const { start, pending, problem } = useLeavingAction(openDemo)
  return (
    <div className="flex flex-col gap-1.5">
      <Button {...look} icon={<Store />} isPending={pending} onPress={() => start({})}>
        Try the demo
      </Button>
      {problem && (
        <p role="alert" className="max-w-60 text-xs text-bad">
          {problem.message} {problem.fix}
        </p>
      )}
    </div>
  )
}
