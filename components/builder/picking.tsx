'use client'
import { createContext, type ReactNode, use, useEffect, useState } from 'react'
import type { KeyPath } from '@/lib/model/errors'

/** A setting of a call that a click in the response can fill. */
export interface PickTarget {
  /** Where it is, from the call. */
  setting: KeyPath
  name: string
  instruction: string
}

const paging = (key: string, name: string, what: string): PickTarget => ({
  setting: ['paginate', key],
  name,
  instruction: `Click the value that ${what}.`,
})

export const TARGETS = {
  records: {
    setting: ['records'],
    name: 'records',
    instruction: 'Click the repeating element. Each of its items becomes a row.',
  },
  from: paging('from', 'next page', 'leads to the next page'),
  total: paging('total', 'record count', 'counts all the records'),
  totalPages: paging('totalPages', 'page count', 'counts the pages'),
  hasMore: paging('hasMore', 'has more', 'says whether there is more'),
  incremental: {
    setting: ['incremental', 'field'],
    name: 'incremental field',
    instruction: 'Click the field that grows when a record changes.',
  },
} satisfies Record<string, PickTarget>

export const isSameSetting = (a: KeyPath, b?: KeyPath) => a.join('\n') === b?.join('\n')

/** The target for any path of a call. `label` names it if it is not one of the usual ones. */
export function targetOf(setting: KeyPath, label: string): PickTarget {
  const name = label.toLowerCase().replace(/^value of /, '')
  const usual = Object.values(TARGETS).find((target) => isSameSetting(target.setting, setting))
  return usual ?? { setting, name, instruction: `Click what to use as ${name}.` }
}

const PickingContext = createContext<[PickTarget | undefined, (target?: PickTarget) => void]>([undefined, () => {}])

/** Picking ends when `scope` changes. */
export function PickingProvider({ scope, children }: { scope?: string; children: ReactNode }) {
  const picking = useState<PickTarget>()
  useEffect(() => picking[1](undefined), [scope])
  return <PickingContext value={picking}>{children}</PickingContext>
}

/** The setting that is waiting for a click in the response, if any. */
export const usePicking = () => use(PickingContext)
